/** İşle: the server works out an order for all that fits, and the page plays it as ordinary moves. */

import { gettext } from "../../../site/js/i18n.js";
import { validGroups } from "../rack/tally.js";
import { tileOf, without } from "../tiles.js";
import { playAll, request, warn } from "./moves.js";
import { takenTileRisks } from "./risks.js";

/**
 * @typedef {import("./store.js").Store} Store
 * @typedef {import("../types.js").Action} Action
 */

/** @param {Store} store The pieces that stay where the player has grouped them. */
function grouped({ rack, view }) {
  const hasUseForPairs = view.legal.includes("lay_pairs");
  return validGroups(rack.arrangement, view)
    .filter(({ kind }) => kind !== "pair" || hasUseForPairs)
    .flatMap(({ pieces }) => pieces);
}

/**
 * Empty if İşle has a tile to lay off.
 * @param {Store} store
 */
export function whyNoLayOff(store) {
  const { rack, melds, okey, playable } = store.view;
  const loose = without(rack, grouped(store).map(tileOf)).filter((tile) => tile !== okey);
  /** @type {(tiles: string[], how?: "lay_offs" | "swaps") => boolean} */
  const fit = (tiles, how = "lay_offs") =>
    tiles.some((tile) => melds.some((meld) => tile in meld[how]));
  if (rack.length < 2) return gettext("Your last tile is for the discard.");
  if (fit(loose)) return "";
  if (fit(rack.filter((tile) => tile !== okey)))
    return gettext("Only tiles in your groups fit. Move one out of its group to lay it off.");
  if (fit(rack, "swaps"))
    return gettext("Your playable tile takes an okey. Drag it onto that okey.");
  if (rack.some((tile) => tile !== okey && playable.includes(tile)))
    return gettext("The end that your tile fits takes no more in this turn.");
  return fit(rack)
    ? gettext("Only the okey fits. Drag it if you want to lay it off.")
    : gettext("None of your tiles fits a meld on the table.");
}

export class LayingOff {
  /** @type {"idle" | "waiting" | "asked" | "playing"} It waits for earlier moves to be answered. */
  #stage = "idle";
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  begin() {
    if (this.#stage !== "idle") return;
    this.#stage = "waiting";
    this.goOn();
  }

  /** After each event. */
  goOn() {
    const store = this.#store;
    if (!store.session.isSettled || this.#stage === "asked") return;
    const isWanted = this.#stage === "waiting";
    this.stop();
    if (!isWanted) return;
    // Where no lay-off is allowed at all, the server's refusal names the rule.
    const why = store.session.allows("lay_off") && whyNoLayOff(store);
    if (why) store.notify(why);
    else if (request(store, "lay_off_order", { keep: grouped(store).map(tileOf) }))
      this.#stage = "asked";
  }

  stop() {
    this.#stage = "idle";
  }

  /** @param {{seq: number, actions: Action[]}} order */
  follow({ seq, actions }) {
    const store = this.#store;
    const { session, view } = store;
    if (this.#stage !== "asked") return;
    this.stop();
    const isCurrent = () => session.isSettled && session.isMyTurn && seq >= session.movedAt;
    if (!isCurrent()) return;
    if (!actions.length) return store.notify(gettext("Your last tile is for the discard."));
    const kept = grouped(store);
    const placeable = [
      view.okey,
      ...view.playable,
      ...kept.map(tileOf),
      ...actions.map(({ tile }) => tile ?? ""),
    ];
    warn(store, takenTileRisks(view, placeable), gettext("Lay off anyway"), () => {
      if (!isCurrent()) return;
      this.#stage = "playing";
      playAll(store, actions, { leaving: without(store.rack.slots, kept) });
      this.goOn();
    });
  }
}
