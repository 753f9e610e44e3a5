/** The lobby's list of tables, drawn from cards. */

import { differences } from "../../game/js/rule-labels.js";
import { maySignUp } from "../../site/js/door.js";
import { format, gettext, ngettext } from "../../site/js/i18n.js";
import { h } from "../../site/js/preact.js";
import { sitPath, tablePath } from "./page.js";
import { askAndGo, sit } from "./requests.js";
import { Chair, matchLength, Sitter, TableTop, Terms } from "./table-top.js";

/** @typedef {import("./types.js").Card} Card */

/**
 * @typedef {object} Viewer
 * @property {import("./types.js").Visitor} visitor
 * @property {string | null} ownTable
 * @property {Record<string, string>} barred The tables that would refuse them, each with its code.
 */

/** @param {{slots: import("./slots.js").Slot[], cards: Card[], viewer: Viewer, isFiltered: boolean}} props */
export function TableList({ slots, cards, viewer, isFiltered }) {
  if (cards.length) {
    const items = slots.map(({ id }) => {
      const card = cards.find((listed) => listed.id === id);
      return card
        ? h(TableCard, { key: id, card, viewer })
        : h("li", { key: id, class: "table-gap" }, gettext("This table has left the list."));
    });
    return h("ul", { class: "table-list" }, items);
  }
  const text = isFiltered
    ? gettext("No table fits these filters just now.")
    : gettext("The tea is fresh. Open the first table, and the others will come.");
  return h("p", { class: "no-tables" }, text);
}

/** @param {{card: Card, viewer: Viewer}} props */
function TableCard({ card, viewer }) {
  const isOwn = card.id === viewer.ownTable;
  const isWaiting = card.status === "waiting";
  const owner = card.seats[card.owner ?? 0].name ?? "";
  const label = format(gettext("{name}'s table, {length}"), {
    name: owner,
    length: matchLength(card),
  });

  const maySit = card.free > 0 && !viewer.ownTable && !viewer.barred[card.id];
  const needsAccount = !viewer.ownTable && viewer.barred[card.id] === "account_needed";

  /** @param {number} number */
  const place = (number) => {
    if (card.seats[number].state === "free" && needsAccount && maySignUp) {
      return h(Chair, { number, text: gettext("Sign up"), href: sitPath(card.id, number) });
    }
    const isOpenBot = card.open_bots && card.seats[number].state === "bot";
    const isOpen = isOpenBot || card.seats[number].state === "free";
    if (!isOpen || !maySit) return h(Sitter, { card, number });
    // House rules are read before sitting down, since the deal may follow at once.
    const action =
      viewer.visitor && isWaiting && !differences(card).length
        ? { onClick: () => sit(card.id, number, askAndGo) }
        : { href: sitPath(card.id, number), rel: "nofollow" };
    const text = isWaiting ? gettext("Sit") : gettext("Step in");
    return h(Chair, { number, text, ...action, "data-bot": isOpenBot || undefined });
  };

  const visit = isWaiting ? gettext("Look") : gettext("Watch");
  return h(
    "li",
    { class: "table-card", "data-table": card.id, "data-own": isOwn, "aria-label": label },
    h(
      "div",
      { class: "table-card-head" },
      h("span", { class: "stage", "data-free": card.free > 0 }, stage(card)),
      h(
        "a",
        { class: "button button-quiet button-small", href: tablePath(card.id) },
        isOwn ? gettext("Your table") : visit,
      ),
    ),
    h(TableTop, { card, place }),
    h(Terms, { card }),
  );
}

/** @param {Card} card */
function stage({ status, free, parked, seats, open_bots, awaited, idle }) {
  if (parked) return gettext("Stopped");
  if (free && open_bots && seats.some(({ state }) => state === "bot")) {
    if (status !== "waiting") return gettext("Take a bot's seat, unrated");
    if (seats.every(({ state }) => state !== "free")) return gettext("Take a bot's seat");
  }
  if (status !== "waiting") {
    if (free) return gettext("Needs a substitute");
    const count = seats.filter(({ state, bot }) => state === "taken" && !bot).length;
    if (!count) return gettext("Bots are playing");
    return format(ngettext("{count} person seated", "{count} people seated", count), { count });
  }
  if (!free && (awaited.length || idle.length)) return gettext("Someone is away");
  if (!free) return gettext("About to start");
  return format(ngettext("{count} free seat", "{count} free seats", free), { count: free });
}

/** @param {{page: number, pages: number, turnTo: (page: number) => void}} props */
export function Pager({ page, pages, turnTo }) {
  if (pages < 2) return null;
  /** @type {(text: string, to: number) => import("preact").VNode<any>} */
  const button = (text, to) => {
    const disabled = to < 1 || to > pages;
    return h("button", { class: "button button-small", disabled, onClick: () => turnTo(to) }, text);
  };
  return h(
    "nav",
    { class: "table-pager", "aria-label": gettext("Pages of tables") },
    button(gettext("Previous page"), page - 1),
    `${page} / ${pages}`,
    button(gettext("Next page"), page + 1),
  );
}
