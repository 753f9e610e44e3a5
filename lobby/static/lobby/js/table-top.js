/** A table seen from above with its four places, for the list and for the waiting page. */

import { ruleTags } from "../../game/js/rule-labels.js";
import { format, gettext, ngettext } from "../../site/js/i18n.js";
import { h } from "../../site/js/preact.js";
import { staffMark } from "../../site/js/staff-mark.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").Occupant} Occupant */
/** @typedef {import("preact").ComponentChildren} Children */

const TONES = 6;

/** @type {Record<string, string>} */
export const LEVELS = {
  beginner: gettext("Beginner"),
  regular: gettext("Regular"),
  expert: gettext("Expert"),
  master: gettext("Master"),
};

/** @param {{card: Card, place: (number: number) => Children, children?: Children}} props */
export function TableTop({ card, place, children }) {
  return h(
    "div",
    { class: "table-top" },
    h(
      "div",
      { class: "table-felt" },
      h("span", { class: "table-length" }, matchLength(card)),
      h("span", { class: "table-kind" }, card.partners ? gettext("Partners") : gettext("Solo")),
      children,
    ),
    card.seats.map((seat, number) =>
      h("div", { class: "place", "data-seat": number, "data-state": seat.state }, place(number)),
    ),
  );
}

/** @param {Card} card */
export function matchLength(card) {
  return format(ngettext("{count} hand", "{count} hands", card.hands), { count: card.hands });
}

/** @param {{card: Card, number: number, detail?: Children}} props */
export function Sitter({ card, number, detail }) {
  const seat = card.seats[number];
  const name = seat.name ?? (seat.bot ? gettext("Bot") : gettext("Free seat"));
  const crown = { class: "crown", role: "img", "aria-label": gettext("Table owner") };
  const tone = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % TONES;
  return [
    h(
      "span",
      { class: "avatar", "data-tone": tone, "data-bot": seat.bot },
      h("span", { "aria-hidden": true }, seat.bot ? "" : initial(seat.name ?? "")),
      card.owner === number && h("span", crown),
    ),
    h("bdi", { class: "place-name", title: name }, seat.staff && staffMark(), name),
    detail ??
      h(
        "span",
        { class: "place-detail" },
        [...card.idle, ...card.awaited].includes(number) ? gettext("Not here") : describe(seat),
      ),
  ];
}

/** @param {string} name */
function initial(name) {
  return ([...name][0] ?? "").toLocaleUpperCase("tr");
}

/** @param {Occupant} seat */
function describe(seat) {
  if (seat.state === "held") return gettext("Invited");
  if (seat.guest) return gettext("Guest");
  if (seat.bot === "account") return gettext("Bot");
  return seat.bot ? LEVELS[seat.bot] : seat.rating;
}

/**
 * A free chair that can be pressed: a link if it has an `href`, else a button.
 * @param {{number: number, text: string, "data-bot"?: boolean, href?: string, onClick?: () => void}} props
 */
export function Chair({ number, text, ...action }) {
  const label = format(gettext("{action}: seat {number}"), { action: text, number: number + 1 });
  return h(
    action.href ? "a" : "button",
    { class: "chair", "aria-label": label, ...action },
    h("span", { class: "avatar" }),
    h("span", { class: "place-name" }, text),
  );
}

/** @param {{card: Card}} props */
export function Terms({ card }) {
  const isFriendly = card.open_bots || (!card.may_be_rated && !card.seats.some(({ bot }) => bot));
  const terms = [
    card.rated ? gettext("Rated") : isFriendly ? gettext("Friendly") : gettext("Practice"),
    ...ruleTags(card),
    format(gettext("{seconds} s a turn"), { seconds: card.turn_seconds }),
    card.min_rating && format(gettext("Rating {rating}+"), { rating: card.min_rating }),
    card.auto_start && card.status === "waiting" && gettext("Starts by itself"),
    card.private && gettext("Private"),
  ];
  const badges = terms.map((term) => term && h("li", { class: "badge" }, term));
  return h("ul", { class: "terms" }, badges);
}
