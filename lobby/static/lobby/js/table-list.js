/** The lobby's list of tables, drawn from cards. */

import { format, gettext, ngettext } from "../../site/js/i18n.js";
import { h } from "../../site/js/preact.js";
import { signUpPath, tablePath } from "./page.js";
import { askAndGo } from "./requests.js";
import { Chair, matchLength, Sitter, TableTop, Terms } from "./table-top.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {{visitor: import("./types.js").Visitor, ownTable: string | null}} Viewer */

/** @param {{cards: Card[], viewer: Viewer, isFiltered: boolean}} props */
export function TableList({ cards, viewer, isFiltered }) {
  if (cards.length) {
    const items = cards.map((card) => h(TableCard, { key: card.id, card, viewer }));
    return h("ul", { class: "table-list" }, items);
  }
  const text = isFiltered
    ? gettext("No table fits these filters just now.")
    : gettext("The café is quiet. Open the first table, and the others will come.");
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

  /** @param {number} number */
  const place = (number) => {
    if (card.seats[number].state !== "free" || viewer.ownTable) return h(Sitter, { card, number });
    const action = viewer.visitor
      ? { onClick: () => askAndGo(`/api/tables/${card.id}/sit/`, { seat: number }) }
      : { href: signUpPath(card.id) };
    return h(Chair, { number, text: isWaiting ? gettext("Sit") : gettext("Step in"), ...action });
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
function stage({ status, free, parked }) {
  if (parked) return gettext("Stopped");
  if (status !== "waiting") return free ? gettext("Needs a substitute") : gettext("In play");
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
