/** A seat's plate: who sits there, their time, and what they have opened with. */

import { gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { inOrder } from "../tiles.js";
import { openingText, seatName } from "../words.js";
import { Clock } from "./clock.js";
import { classes, icon, playerButton } from "./parts.js";
import { TileRow } from "./tile.js";

export const SIDES = ["bottom", "right", "top", "left"];
const LONG_NAME = 13;

/** @type {Record<string, string>} */
const BOTS = {
  beginner: gettext("Beginner bot"),
  regular: gettext("Regular bot"),
  expert: gettext("Expert bot"),
  account: gettext("Bot account"),
};

/** @type {Record<string, string>} */
const ABSENCES = {
  offline: gettext("Offline"),
  away: gettext("Bot stands in"),
  free: gettext("Free seat"),
};

/** @param {import("./parts.js").Props & {seat: number}} props */
export function SeatPlate({ store, seat }) {
  const { view, bottom, options } = store;
  const { name, rating, guest, bot, state } = view.seats[seat];
  const side = SIDES[(seat - bottom + 4) % 4];
  const isOnTurn = store.session.isOnTurn(seat);
  const isMine = store.canPlay && seat === bottom;
  const opening = view.openings[seat];
  const fouls = view.foul_counts[seat];
  const label = ABSENCES[state] ?? BOTS[bot ?? ""];
  const initial = [...(name ?? "")][0]?.toLocaleUpperCase(document.documentElement.lang);
  const hasClock = isOnTurn && options.clock && view.deadline;
  const size = view.rack_sizes[seat];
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
      { class: "seat-text" },
      h(
        "bdi",
        { class: classes("seat-name", (name ?? "").length > LONG_NAME && "is-long") },
        seatName(view, seat),
      ),
      isOnTurn && !isMine && h("span", { class: "visually-hidden" }, gettext("on turn")),
      h(
        "span",
        { class: "seat-facts" },
        rating !== null && h("span", { title: gettext("Rating") }, rating),
        guest && h("span", null, gettext("Guest")),
        side !== "bottom" &&
          h("span", { class: "seat-size", title: gettext("Tiles on the rack") }, size),
        isOnTurn && isMine && h("span", { class: "tag is-cue" }, gettext("Your turn")),
        label &&
          !isMine &&
          h("span", { class: classes("tag", state in ABSENCES && "is-absent") }, label),
        opening &&
          h(
            "span",
            { class: "tag is-opening", title: gettext("Opened with") },
            openingText(opening),
          ),
        fouls > 0 &&
          h(
            "span",
            { class: "tag is-foul", title: gettext("Fouls") },
            `+${view.costs.foul * fouls}`,
          ),
      ),
    ),
    view.racks &&
      side !== "bottom" &&
      h(TileRow, { tiles: inOrder(view.racks[seat], view.okey), okey: view.okey }),
    playerButton(store, seat, "player-cover"),
  );
}
