/** Picking tiles up and putting them down: what taps, keys and drags have in common. */

import { format, gettext } from "../../../site/js/i18n.js";
import { targetsFor } from "../board/targets.js";
import { sound } from "../feel/sound.js";
import { groupWith } from "../rack/slots.js";
import { tileOf } from "../tiles.js";
import { piecesName } from "../words.js";
import { discard, giveBack, layGroup, play, playOnMeld } from "./moves.js";

/** @typedef {import("./store.js").Store} Store */

export const EMPTY_HANDED = { held: [], isMarked: false, menu: null };

/** @type {(store: Store, pieces: string[], slot: number, lean?: number) => void} */
export function putInSlot(store, pieces, slot, lean) {
  store.rack.move(pieces, slot, lean);
  store.refresh({ ...EMPTY_HANDED, drag: null, cursor: slot });
  sound(store, "tile");
}

/** @type {(store: Store, slot: number) => void} */
export function tapSlot(store, slot) {
  const { held } = store.ui;
  const { slots, fresh } = store.rack.arrangement;
  const piece = slots[slot];
  if (held.includes(piece)) store.update({ ...EMPTY_HANDED, cursor: slot });
  else if (held.length) putInSlot(store, held, slot);
  else if (piece) store.update({ held: [piece], cursor: slot });
  // A tap on the stock has drawn at once, so the second tap of the two chooses the slot.
  else if (fresh) putInSlot(store, [fresh], slot);
}

/** @param {Store} store */
export function tapLeftPocket(store) {
  const [piece] = store.ui.held;
  if (piece && tileOf(piece) === store.view.taken) giveBack(store, piece);
  else play(store, { do: "take" });
}

/** @param {Store} store */
export function tapOwnPocket(store) {
  const { held } = store.ui;
  if (held.length === 1) discard(store, held[0]);
  else
    store.notify(gettext("Choose one tile on your rack, then this pocket, to throw it."), "news");
}

/**
 * @param {Store} store
 * @param {string[]} pieces
 * @param {import("../types.js").Action} [action] The lay-off or swap that was aimed at.
 */
export function putOnTable(store, pieces, action) {
  if (pieces.length > 1) return layGroup(store, pieces);
  const aimed = { do: "lay_off", meld: 0, ...action, tile: tileOf(pieces[0]) };
  playOnMeld(store, store.isAided ? aimed : meant(store.view, aimed), pieces[0]);
}

/**
 * Where no place is lit, a tile put on the right meld does the one thing that it can do there.
 * @type {(view: Store["view"], aimed: import("../types.js").Action) => import("../types.js").Action}
 */
function meant({ melds, okey }, aimed) {
  const ways = targetsFor(melds, aimed.tile ?? "", okey).filter(({ meld }) => meld === aimed.meld);
  return ways.length && ways.every(({ action }) => action.do !== aimed.do) ? ways[0].action : aimed;
}

/** @type {(store: Store, slot: number) => void} */
export function markGroup(store, slot) {
  const { slots, columns } = store.rack.arrangement;
  const held = groupWith(slots, columns, slots[slot]);
  store.update({ held, isMarked: held.length > 0, menu: null, cursor: slot });
  if (held.length) store.say(format(gettext("Selected: {tiles}"), { tiles: piecesName(held) }));
}

/** @type {(store: Store, slot: number) => void} */
export function turnOver(store, slot) {
  const piece = store.rack.slots[slot];
  if (tileOf(piece) !== store.view.okey) return;
  store.rack.turnOver(piece);
  store.refresh(EMPTY_HANDED);
  sound(store, "tile");
}

/** @type {(store: Store, slot: number) => void} */
export function openMenu(store, slot) {
  if (store.rack.slots[slot]) store.update({ menu: slot, cursor: slot });
}
