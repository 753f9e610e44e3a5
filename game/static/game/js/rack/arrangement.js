/** Keeping a player's arrangement in step with the tiles that the server says they hold. Pure. */

import { COLOURS, faceOf, HIDDEN, inOrder, rankOf, tileOf, without } from "../tiles.js";
import { groupsOf, groupWith, layOut, place, quietSlot } from "./slots.js";

/**
 * @typedef {import("./slots.js").Shelf} Shelf
 * @typedef {object} Arrangement
 * @property {number} columns
 * @property {string[]} slots
 * @property {[string, number][]} gone Pieces that left in this turn with their slots, latest first.
 * @property {string} fresh The piece that came last.
 * @property {string[]} [former] The slots before the screen was turned, until a piece is moved.
 */

/**
 * What the player meant by a move: which copies leave, and where a new tile goes.
 * @typedef {{leaving?: string[], into?: number, lean?: number}} Intent
 */

/** @type {(tile: string, taken: string[]) => string} */
const newPiece = (tile, taken) => (taken.includes(`${tile}a`) ? `${tile}b` : `${tile}a`);

/**
 * A rack as it is dealt: sorted, with a gap between colours.
 * @param {string[]} tiles
 * @param {string} okey
 * @param {Shelf} shelf
 * @returns {Arrangement}
 */
export function dealt(tiles, okey, shelf) {
  /** @type {string[][]} */
  const groups = [[], ...Array.from(COLOURS, () => [])];
  for (const tile of inOrder(tiles, okey)) {
    const group = groups[tile === okey ? 0 : 1 + COLOURS.indexOf(faceOf(tile, okey).colour)];
    group.push(newPiece(tile, group));
  }
  const filled = groups.filter((group) => group.length);
  return { columns: shelf.columns, slots: layOut(filled, [], shelf), gone: [], fresh: "" };
}

/**
 * The arrangement with exactly these tiles, on this shelf, and as little as possible moved.
 * @param {Arrangement} arrangement
 * @param {string[]} tiles
 * @param {Shelf} shelf
 * @param {Intent} [intent]
 * @returns {Arrangement}
 */
export function reconciled(arrangement, tiles, shelf, { leaving = [], into, lean } = {}) {
  let { slots, gone, fresh, former } = reshaped(arrangement, shelf);
  const held = slots.filter(Boolean).map(tileOf);
  let wanted = into;
  for (const tile of without(held, tiles)) {
    const piece = leaver(slots, tile, leaving, shelf);
    const slot = slots.indexOf(piece);
    slots = slots.map((other) => (other === piece ? "" : other));
    if (tile === HIDDEN) wanted ??= slot;
    else gone = [[piece, slot], ...gone];
  }
  for (const tile of without(tiles, held)) {
    const old = wanted === undefined ? gone.find(([piece]) => tileOf(piece) === tile) : undefined;
    const piece = old && !slots.includes(old[0]) ? old[0] : newPiece(tile, slots);
    const slot = old?.[1] ?? wanted ?? quietSlot(slots, shelf);
    if (old && !slots[slot]) slots = slots.map((other, at) => (at === slot ? piece : other));
    else slots = place(slots, piece, slot, shelf, lean);
    gone = gone.filter((entry) => entry !== old);
    fresh = old ? fresh : piece;
    wanted = undefined;
  }
  return { columns: shelf.columns, slots, gone, former, fresh: slots.includes(fresh) ? fresh : "" };
}

/** @type {(arrangement: Arrangement, shelf: Shelf) => Arrangement} */
function reshaped(arrangement, shelf) {
  if (arrangement.columns === shelf.columns) return arrangement;
  const groups = groupsOf(arrangement.slots, arrangement.columns).map(({ pieces }) => pieces);
  const slots = arrangement.former ?? layOut(groups, [], shelf);
  return { ...arrangement, slots, gone: [], former: arrangement.slots };
}

/**
 * Which copy of a tile leaves: the one the player moved, else one that breaks up no meld.
 * @type {(slots: string[], tile: string, leaving: string[], shelf: Shelf) => string}
 */
function leaver(slots, tile, leaving, { columns, isValid }) {
  const copies = slots.filter((piece) => piece && tileOf(piece) === tile).reverse();
  return (
    copies.find((piece) => leaving.includes(piece)) ??
    copies.find((piece) => !isValid(groupWith(slots, columns, piece))) ??
    copies[0]
  );
}

/**
 * The rack laid out in these groups of tiles, with the rest sorted at its far end.
 * @param {string[]} slots
 * @param {string[][]} groups
 * @param {string} okey
 * @param {Shelf} shelf
 */
export function arranged(slots, groups, okey, shelf) {
  const loose = slots.filter(Boolean);
  const pick = (/** @type {string} */ tile) => {
    const at = loose.findIndex((piece) => tileOf(piece) === tile);
    return at < 0 ? [] : loose.splice(at, 1);
  };
  const picked = groups.map((tiles) => tiles.flatMap(pick)).filter((pieces) => pieces.length);
  loose.sort((a, b) => rankOf(tileOf(a), okey) - rankOf(tileOf(b), okey));
  return layOut(picked, loose, shelf);
}
