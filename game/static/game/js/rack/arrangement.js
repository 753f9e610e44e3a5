/** Keeping a player's arrangement in step with the tiles that the server says they hold. Pure. */

import { COLOURS, faceOf, HIDDEN, inOrder, rankOf, tileOf, without } from "../tiles.js";
import { claimed, putBack, withGone } from "./returning.js";
import { groupsOf, groupWith, layOut, place, quietSlot } from "./slots.js";

/**
 * @typedef {import("./slots.js").Shelf} Shelf
 * @typedef {object} Arrangement
 * @property {number} columns
 * @property {string[]} slots
 * @property {import("./returning.js").Gone[]} gone The pieces that left in this turn, latest first.
 * @property {string} fresh The piece that came last.
 * @property {string[]} [former] The slots before the screen was turned, with the pieces that were
 *   gone, until a piece is moved.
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
 * A rack in the order in which its tiles came, shared out evenly between the rows.
 * @type {(tiles: string[], shelf: Shelf) => Arrangement}
 */
export function unsorted(tiles, { columns, rows }) {
  const slots = Array(columns * rows).fill("");
  const length = Math.ceil(tiles.length / rows);
  for (const [at, tile] of tiles.entries()) {
    slots[Math.floor(at / length) * columns + (at % length)] = newPiece(tile, slots);
  }
  return { columns, slots, gone: [], fresh: "" };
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
  const move = (gone[0]?.[2] ?? 0) + 1;
  const isReturn = into === undefined && !held.includes(HIDDEN);
  const back = isReturn ? claimed(gone, without(tiles, held), tiles) : [];
  const staying = without(
    tiles,
    back.map(([piece]) => tileOf(piece)),
  );
  let wanted = into;
  gone = gone.filter((entry) => !back.includes(entry));
  const won = [fresh, ...back.map(([, slot]) => slots[slot])];
  for (const tile of without(held, staying)) {
    const piece = leaver(slots, tile, back.length ? won : leaving, shelf);
    const slot = slots.indexOf(piece);
    slots = slots.map((other) => (other === piece ? "" : other));
    if (tile === HIDDEN) wanted ??= slot;
    else gone = [[piece, slot, move], ...gone];
  }
  slots = putBack(slots, back, shelf);
  for (const [piece] of back) {
    if (!former?.includes(piece)) former = exchanged(former, piece, slots, gone);
  }
  for (const tile of without(staying, held)) {
    const names = [`${tile}a`, `${tile}b`].filter((name) => !slots.includes(name));
    fresh = names.find((name) => gone.every(([piece]) => piece !== name)) ?? names[0] ?? `${tile}b`;
    gone = gone.filter(([piece]) => piece !== fresh);
    const slot = wanted ?? quietSlot(slots, shelf);
    // A swap moves no neighbour, so that taking it back leaves the rack as it was.
    const isSwap = !slots[slot] && gone.some(([, at, when]) => at === slot && when === move);
    slots = isSwap
      ? slots.map((other, at) => (at === slot ? fresh : other))
      : place(slots, fresh, slot, shelf, lean);
    if (into !== undefined) former = exchanged(former, fresh, slots, gone);
    wanted = undefined;
  }
  return { columns: shelf.columns, slots, gone, former, fresh: slots.includes(fresh) ? fresh : "" };
}

/**
 * The former slots, with a new piece in place of the gone one whose slot it took. If it took
 * nobody's, they have no place for it and are forgotten.
 * @param {Arrangement["former"]} former
 * @param {string} piece
 * @param {string[]} slots
 * @param {Arrangement["gone"]} gone
 */
function exchanged(former, piece, slots, gone) {
  const left = gone.find(([other, slot]) => slots[slot] === piece && former?.includes(other));
  return left && former?.map((other) => (other === left[0] ? piece : other === piece ? "" : other));
}

/**
 * The rack on a turned screen. The pieces that are gone keep their places in it, to come back to.
 * @type {(arrangement: Arrangement, shelf: Shelf) => Arrangement}
 */
function reshaped(arrangement, shelf) {
  const { columns, slots, gone, former } = arrangement;
  if (columns === shelf.columns) return arrangement;
  const before = { ...shelf, columns, rows: slots.length / columns };
  const { whole, standIns } = withGone(slots, gone, before);
  const groups = groupsOf(whole, columns).map(({ pieces }) => pieces);
  const turned = former ? only(former, whole) : layOut(groups, [], shelf);
  for (const piece of whole) {
    if (piece && !turned.includes(piece)) turned[quietSlot(turned, shelf)] = piece;
  }
  return {
    ...arrangement,
    slots: only(turned, slots),
    gone: gone.map(([piece, , move]) => [piece, turned.indexOf(standIns[piece] ?? piece), move]),
    former: whole,
  };
}

/** @type {(slots: string[], kept: string[]) => string[]} */
const only = (slots, kept) => slots.map((piece) => (kept.includes(piece) ? piece : ""));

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
