/** The lobby's row of friends who are here. */

import { h, render } from "../../../site/js/preact.js";
import { element } from "../page.js";
import { followLists, words } from "./lists.js";
import { PersonButton } from "./row.js";

const READ_EVERY_SECONDS = 15;

followLists(READ_EVERY_SECONDS, ({ friends }) => {
  const here = friends.filter(({ status }) => status !== "offline");
  const people = here.map((person) => h(PersonButton, { key: person.username, person }));
  const nobody = h("p", { class: "muted" }, words.nobodyOnline);
  render(here.length ? people : nobody, element("friends-online"));
});
