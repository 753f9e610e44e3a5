/** The friends' page. */

import { ApiError } from "../../../site/js/api.js";
import { format } from "../../../site/js/i18n.js";
import { h, render } from "../../../site/js/preact.js";
import { followStanding } from "../notices/standing.js";
import { element } from "../page.js";
import { change } from "./changes.js";
import { followLists, words } from "./lists.js";
import { Row } from "./row.js";

const READ_EVERY_SECONDS = 5;

const sections = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-list]")]);
/** @type {import("./lists.js").Lists} */
let lists = {};
/** @type {import("./row.js").Seat | null} */
let seat = null;

function draw() {
  const focused = document.activeElement;
  for (const section of sections) {
    const { list = "" } = section.dataset;
    // An opponent who is anything more is in another list already.
    const people = (lists[list] ?? []).filter(({ relation = "none" }) => relation === "none");
    const rows = people.map((person) => h(Row, { key: person.username, person, list, seat }));
    render(rows, /** @type {HTMLElement} */ (section.querySelector("ul")));
    section.hidden = !people.length && list !== "friends";
  }
  if (focused && !focused.isConnected) {
    sections.find(({ dataset }) => dataset.list === "friends")?.focus({ preventScroll: true });
  }
}

followStanding((standing) => {
  seat = standing.seat;
  draw();
});
followLists(READ_EVERY_SECONDS, (news) => {
  lists = news;
  draw();
});

element("add-friend").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (element("friend-name"));
  const answer = element("add-friend-answer");
  // No name has a slash or begins with a dot, and either would change the request's path.
  const name = field.value.trim().replace(/^\.|^$|\//g, "?");
  try {
    const { username, relation } = await change("ask", name);
    const text = relation === "friend" ? words.befriended : words.asked;
    answer.className = "field-hint";
    answer.textContent = format(text, { name: username });
    field.value = "";
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    answer.className = "field-error";
    answer.textContent = error.message;
  }
});
