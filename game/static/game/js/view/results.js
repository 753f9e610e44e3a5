/** The four seats' rows in the end panel: a hand's racks and arithmetic, or the match's places. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { workings } from "../charges.js";
import { inOrder } from "../tiles.js";
import { figure, scorerName, seatName, signed } from "../words.js";
import { classes, icon, playerButton } from "./parts.js";
import { TileRow } from "./tile.js";

/** @typedef {import("./parts.js").Props} Props */

export const SEATS = [0, 1, 2, 3];

/** It scrolls when there is much to say, so the keyboard must reach it. */
const LIST = { class: "results", tabIndex: 0 };

/** @param {Props & {result: import("../types.js").Result}} props */
export function Penalties({ store, result }) {
  const { view, session } = store;
  const places = isOneHand(view) && !store.options.ended ? view.outcome?.places : null;
  const rows = byPlace(places).map((seat) => {
    const name = scorerName(view, result, seat);
    const isWinner = places ? places[seat] === 1 : seat === result.finish?.seat;
    const total = format(gettext("total {total}"), { total: figure(view.totals[seat]) });
    return h(
      "li",
      { class: classes(isWinner && "is-winner", seat === session.seat && "is-me") },
      places && place(places[seat]),
      h(
        "div",
        { class: "account" },
        h(
          "span",
          { class: "who" },
          h("bdi", null, name),
          name === seatName(view, seat) && guestTag(view, seat),
          view.ready[seat] && h("span", { class: "tag is-opening" }, gettext("Ready")),
        ),
        !result.void && h("span", { class: "why" }, workings(view, result, seat)),
        h(TileRow, { tiles: inOrder(result.racks[seat], result.okey), okey: result.okey }),
      ),
      places && playerButton(store, seat, "tool-button", icon("person")),
      h(
        "span",
        { class: "score" },
        h("b", null, figure(result.penalties[seat].total)),
        !isOneHand(view) && total,
      ),
    );
  });
  return h("ul", LIST, rows);
}

/**
 * Whether one hand was all of the match, so that its result is the match's.
 * @param {Props["store"]["view"]} view
 */
export const isOneHand = (view) => !!view.outcome?.places && view.hands - view.void_hands === 1;

/** @param {number[] | null | undefined} places */
const byPlace = (places) => [...SEATS].sort((a, b) => (places ? places[a] - places[b] : 0));

/** @param {number} number */
const place = (number) => h("span", { class: "place", "data-place": number }, number);

/** @type {(view: Props["store"]["view"], seat: number) => import("preact").ComponentChild} */
const guestTag = (view, seat) =>
  view.seats[seat].guest && h("span", { class: "tag" }, gettext("Guest"));

/** @param {Props} props */
export function Standings({ store }) {
  const { view, session } = store;
  const { places, changes } = view.outcome ?? {};
  const rows = byPlace(places).map((seat) => {
    const change = changes?.[seat] ?? null;
    const team = figure(view.totals[seat] + view.totals[(seat + 2) % 4]);
    return h(
      "li",
      { class: classes(places?.[seat] === 1 && "is-winner", seat === session.seat && "is-me") },
      places && place(places[seat]),
      h("span", { class: "who" }, h("bdi", null, seatName(view, seat)), guestTag(view, seat)),
      playerButton(store, seat, "tool-button", icon("person")),
      change !== null &&
        h(
          "span",
          { class: classes("score", "change", change < 0 && "is-loss") },
          h("b", null, signed(change)),
          gettext("Rating"),
        ),
      h(
        "span",
        { class: "score" },
        h("b", null, figure(view.totals[seat])),
        view.partners ? format(gettext("team {total}"), { total: team }) : gettext("Total"),
      ),
    );
  });
  return h("ol", { ...LIST, class: "results is-final" }, rows);
}
