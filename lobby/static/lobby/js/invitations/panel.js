/** The waiting page's list of friends and recent opponents, each a tap away from the table. */

import { ApiError } from "../../../site/js/api.js";
import { format } from "../../../site/js/i18n.js";
import { h, render } from "../../../site/js/preact.js";
import { followLists, words } from "../friends/lists.js";
import { PersonButton } from "../friends/row.js";
import { element } from "../page.js";
import { notify } from "../requests.js";
import { invite } from "./inviting.js";

/** @typedef {import("../friends/lists.js").Person} Person */

const READ_EVERY_SECONDS = 15;

const panel = element("invite-panel");
const list = element("invitees");
const field = /** @type {HTMLInputElement} */ (element("invitee-name"));
/** @type {Person[]} */
let people = [];
/** @type {import("../types.js").Card | undefined} */
let card;

/** @param {string} name */
async function ask(name) {
  try {
    notify(await invite(card?.id ?? "", name));
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    notify(error.message);
    return false;
  }
}

/** @param {{person: Person}} props */
function Invitee({ person }) {
  const state = card?.seats.find(({ name }) => name === person.username)?.state;
  const word = state ? (state === "held" ? words.invited : words.here) : words.invite;
  const button = {
    class: `button button-small${state ? " button-quiet" : ""}`,
    "aria-label": `${word}: ${person.username}`,
    // Not `disabled`, which would drop the keyboard's focus.
    "aria-disabled": Boolean(state),
    onClick: () => state || ask(person.username),
  };
  return h("li", { class: "person-row" }, h(PersonButton, { person }), h("button", button, word));
}

function draw() {
  render(
    people.map((person) => h(Invitee, { key: person.username, person })),
    list,
  );
}

/**
 * For an invitation that was sent on the way to this page.
 * @param {import("../types.js").Card} news
 */
function tellOfBusyFriend({ seats }) {
  const held = seats.filter(({ state }) => state === "held").map(({ name }) => name);
  const busy = people.find(
    ({ username, status }) => status === "playing" && held.includes(username),
  );
  if (busy) notify(format(words.invitedBusy, { name: busy.username }));
}

/**
 * @param {import("../types.js").Card} news
 * @param {boolean} isSeated
 */
export function showInvitees(news, isSeated) {
  if (!card && isSeated) tellOfBusyFriend(news);
  card = news;
  panel.hidden = !isSeated;
  draw();
}

followLists(READ_EVERY_SECONDS, ({ friends, recent }) => {
  people = [...friends, ...recent.filter(({ relation }) => relation !== "friend")];
  draw();
});

field.form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await ask(field.value.trim())) field.value = "";
});
