/** One person in a list: their name, which opens their menu, and what can be done at one tap. */

import { ApiError } from "../../../site/js/api.js";
import { format } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { PlayButtons } from "../invitations/friend-buttons.js";
import { tablePath } from "../page.js";
import { notify } from "../requests.js";
import { change } from "./changes.js";
import { words } from "./lists.js";

/** @typedef {import("./lists.js").Person} Person */
/** @typedef {import("../notices/standing.js").Seat} Seat */

/** @type {Record<string, string[]>} By list. */
const CHANGES = {
  incoming: ["accept", "decline"],
  outgoing: ["withdraw"],
  recent: ["ask"],
  blocked: ["unblock"],
};
const SMALL = "button button-small";

/** @param {{person: Person, list: string, seat: Seat | null}} props `seat` is the player's own. */
export function Row({ person, list, seat }) {
  const actions =
    list === "friends"
      ? h(FriendActions, { friend: person, seat })
      : CHANGES[list].map((kind) => h(ChangeButton, { kind, name: person.username }));
  return h(
    "li",
    { class: "person-row" },
    h(PersonButton, { person }),
    h("div", { class: "person-actions" }, actions),
  );
}

/** @param {{person: Person}} props */
export function PersonButton({ person: { username, rating, guest, status } }) {
  const initial = [...username][0].toLocaleUpperCase("tr");
  return h(
    "button",
    { class: "person", "data-player": username, "data-status": status, "aria-haspopup": "dialog" },
    h("span", { class: "person-face", "aria-hidden": true, "data-initial": initial }),
    h("bdi", { class: "person-name" }, username),
    h("span", { class: "person-detail" }, status ? words[status] : guest ? words.guest : rating),
  );
}

/** @param {{friend: Person, seat: Seat | null}} props */
function FriendActions({ friend: { username, status, table, free }, seat }) {
  const mayJoin = status === "waiting" && Boolean(free) && !seat;
  const word = mayJoin ? words.join : words.watch;
  return [
    table &&
      table !== seat?.table &&
      h(
        "a",
        {
          class: mayJoin ? `${SMALL} button-primary` : SMALL,
          href: tablePath(table) + (mayJoin ? "sit/" : ""),
          "aria-label": `${word}: ${username}`,
        },
        word,
      ),
    !(table && table === seat?.table) && h(PlayButtons, { name: username, seat }),
  ];
}

/** @param {{kind: string, name: string}} props */
function ChangeButton({ kind, name }) {
  /** @param {MouseEvent} click */
  async function onClick({ detail }) {
    // The second half of a double click would land on the next row.
    if (detail > 1) return;
    try {
      const { relation } = await change(kind, name);
      if (kind === "withdraw" && relation === "friend") notify(format(words.befriended, { name }));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      notify(error.message);
    }
  }
  const look = { accept: "button-primary", ask: "" }[kind] ?? "button-quiet";
  const label = `${words[kind]}: ${name}`;
  return h("button", { class: `${SMALL} ${look}`, "aria-label": label, onClick }, words[kind]);
}
