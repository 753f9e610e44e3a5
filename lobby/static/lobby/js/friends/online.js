/** The lobby's row of friends who are here. */

import { h, render } from "../../../site/js/preact.js";
import { InviteButton } from "../invitations/friend-buttons.js";
import { followStanding } from "../notices/standing.js";
import { element } from "../page.js";
import { followLists, words } from "./lists.js";
import { PersonButton } from "./row.js";

const READ_EVERY_SECONDS = 15;

/** @type {import("./lists.js").Person[]} */
let here = [];
/** @type {import("./row.js").Seat | null} */
let seat = null;

function draw() {
  const people = here.map((person) =>
    h(
      "div",
      { key: person.username, class: "friend-here" },
      h(PersonButton, { person }),
      person.status === "online" && h(InviteButton, { name: person.username, seat }),
    ),
  );
  const nobody = h("p", { class: "muted" }, words.nobodyOnline);
  render(here.length ? people : nobody, element("friends-online"));
}

followLists(READ_EVERY_SECONDS, ({ friends }) => {
  here = friends.filter(({ status }) => status !== "offline");
  draw();
});
followStanding((standing) => {
  seat = standing.seat;
  draw();
});
