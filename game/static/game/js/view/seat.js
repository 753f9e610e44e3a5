/** A seat's plate: who sits there, their total, their time, and what they have opened with. */

import { gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { staffMark } from "../../../site/js/staff-mark.js";
import { chargedTo } from "../charges.js";
import { inOrder } from "../tiles.js";
import { figure, openingText, seatName, signed } from "../words.js";
import { Clock } from "./clock.js";
import { classes, icon, playerButton } from "./parts.js";
import { TileRow } from "./tile.js";

export const SIDES = ["bottom", "right", "top", "left"];

/** @type {Record<string, string>} */
const BOTS = {
  beginner: gettext("Beginner bot"),
  regular: gettext("Regular bot"),
  expert: gettext("Expert bot"),
  master: gettext("Master bot"),
  account: gettext("Bot account"),
};

/** @type {Record<string, string>} */
const ABSENCES = {
  offline: gettext("Offline"),
  away: gettext("Bot stands in"),
  free: gettext("Free seat"),
};

/** @type {(look: string, text: string, title?: string) => import("preact").VNode<any>} */
const tag = (look, text, title) => h("span", { class: `tag ${look}`, title }, text);

/** @type {(kind: string, picture: "sheet" | "side", title: string, points: number) => import("preact").VNode<any>} */
const score = (kind, picture, title, points) =>
  h(
    "span",
    { title, "data-score": kind, role: "img", "aria-label": `${title}: ${figure(points)}` },
    icon(picture),
    figure(points),
  );

/** @param {import("./parts.js").Props & {seat: number}} props */
export function SeatPlate({ store, seat }) {
  const { view, bottom, options } = store;
  const { name, rating, guest, staff, bot, state } = view.seats[seat];
  const side = SIDES[(seat - bottom + 4) % 4];
  const isOnTurn = store.session.isOnTurn(seat);
  const isMine = store.canPlay && seat === bottom;
  const opening = view.openings[seat];
  const fouls = view.foul_counts[seat];
  const label = ABSENCES[state] ?? BOTS[bot ?? ""];
  const initial = [...(name ?? "")][0]?.toLocaleUpperCase(document.documentElement.lang);
  const hasClock = isOnTurn && options.clock && view.deadline;
  const size = view.rack_sizes[seat];
  const sideTotal = view.totals[seat] + view.totals[(seat + 2) % 4];
  const charged = chargedTo(view, seat);
  return h(
    "div",
    {
      class: classes("seat", `at-${side}`, isOnTurn && "is-on-turn"),
      "data-seat": seat,
      "data-state": state,
    },
    h("span", { class: "seat-face" }, hasClock ? h(Clock, { store }) : bot ? icon("bot") : initial),
    h(
      "span",
      { class: "seat-score" },
      score("total", "sheet", gettext("Total"), view.totals[seat]),
      view.partners && score("side", "side", gettext("The side's total"), sideTotal),
    ),
    h(
      "span",
      { class: "seat-text" },
      h("bdi", { class: "seat-name" }, staff && staffMark(), seatName(view, seat)),
      isOnTurn && !isMine && h("span", { class: "visually-hidden" }, gettext("on turn")),
      h(
        "span",
        { class: "seat-facts" },
        rating !== null && h("span", { title: gettext("Rating") }, rating),
        guest && h("span", null, gettext("Guest")),
        side !== "bottom" &&
          h("span", { class: "seat-size", title: gettext("Tiles on the rack") }, size),
      ),
      h(
        "span",
        { class: "seat-tags" },
        label && !isMine && tag(state in ABSENCES ? "is-absent" : "is-bot", label),
        opening && tag("is-opening", openingText(opening), gettext("Opened with")),
        fouls > 0 && tag("is-foul", signed(view.costs.foul * fouls), gettext("Fouls")),
        charged !== 0 &&
          tag(charged > 0 ? "is-charge" : "is-bonus", signed(charged), gettext("House rules")),
      ),
    ),
    view.racks &&
      side !== "bottom" &&
      h(TileRow, { tiles: inOrder(view.racks[seat], view.okey), okey: view.okey }),
    playerButton(store, seat, "player-cover"),
  );
}
