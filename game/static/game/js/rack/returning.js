/** Bringing pieces back to the rack in the groups that they left it in. Pure. */

import { tileOf, without } from "../tiles.js";
import { groupsOf, groupWith, layOut, place, quietSlot } from "./slots.js";

/**
 * @typedef {import("./slots.js").Shelf} Shelf
 * @typedef {[piece: string, slot: number, move?: number]} Gone A piece that has left, where it
 *   lay, and a number that it shares with those that left with it.
 */

/** @type {(gone: Gone[]) => Gone[][]} The latest first. */
const byMove = (gone) =>
  [...new Set(gone.map(([, , move]) => move))].map((move) =>
    gone.filter((entry) => entry[2] === move),
  );

/** @type {(gone: Gone[]) => string[]} */
const tilesOf = (gone) => gone.map(([piece]) => tileOf(piece));

/**
 * The gone pieces that these arriving tiles are. Of two copies it is the one whose whole move comes
 * back.
 * @param {Gone[]} gone
 * @param {string[]} arriving
 * @param {string[]} rack All the tiles, the arriving ones among them.
 */
export function claimed(gone, arriving, rack) {
  /** @type {Gone[]} */
  const back = [];
  for (const move of byMove(gone).sort((a, b) => b.length - a.length)) {
    const missing = without(tilesOf(move), without(arriving, tilesOf(back)));
    // A meld's okey does not arrive if the rack has since won one, which goes back as this comes.
    const isExchanged = arriving.length > 1 && move.length > 1 && missing.length === 1;
    const isOnRack = !without(tilesOf([...back, ...move]), rack).length;
    if ((!missing.length || isExchanged) && isOnRack) back.push(...move);
  }
  for (const tile of without(arriving, tilesOf(back))) {
    const entry = gone.find((other) => tileOf(other[0]) === tile && !back.includes(other));
    if (entry) back.push(entry);
  }
  return gone.filter((entry) => back.includes(entry));
}

/** @type {(slots: string[], gone: Gone[], shelf: Shelf) => string[]} */
export const putBack = (slots, gone, shelf) =>
  stretchesOf(gone, shelf).reduce((next, stretch) => putStretchBack(next, stretch, shelf), slots);

/**
 * The rack as if nothing had left it. A lone piece whose slot is taken, as by the okey that it
 * freed, stays out, and `standIns` names the piece that keeps its place.
 * @param {string[]} slots
 * @param {Gone[]} gone
 * @param {Shelf} shelf
 */
export function withGone(slots, gone, shelf) {
  /** @type {Record<string, string>} */
  const standIns = {};
  let whole = slots;
  for (const stretch of stretchesOf(gone, shelf)) {
    const { start, pieces } = stretch;
    if (pieces.length === 1 && whole[start]) standIns[pieces[0]] = whole[start];
    else whole = putStretchBack(whole, stretch, shelf);
  }
  return { whole, standIns };
}

/** @type {(gone: Gone[], shelf: Shelf) => import("./slots.js").Group[]} */
function stretchesOf(gone, { columns, rows }) {
  return byMove(gone).flatMap((move) => {
    const slots = Array(columns * rows).fill("");
    /** @type {import("./slots.js").Group[]} */
    const doubled = [];
    for (const [piece, start] of move) {
      if (slots[start]) doubled.push({ start, pieces: [piece] });
      else slots[start] = piece;
    }
    return [...groupsOf(slots, columns), ...doubled];
  });
}

/**
 * Into its old slots, unless that would now spoil it or a meld that lies there.
 * @type {(slots: string[], stretch: import("./slots.js").Group, shelf: Shelf) => string[]}
 */
function putStretchBack(slots, { start, pieces }, shelf) {
  const { columns, isValid } = shelf;
  /** @type {(at: number) => string[] | null} */
  const from = (at) => {
    const next = [...slots];
    const covered = next.splice(at, pieces.length, ...pieces);
    return (at % columns) + pieces.length > columns || covered.some(Boolean) ? null : next;
  };
  const groupIn = (/** @type {string[]} */ next) => groupWith(next, columns, pieces[0]);
  const home = from(start);
  if (home && (!isValid(pieces) || isValid(groupIn(home)))) return home;
  if (!isValid(pieces)) {
    return pieces.reduce((next, piece, at) => {
      const isInMeld = isValid(groupWith(next, columns, next[start + at]));
      return place(next, piece, isInMeld ? quietSlot(next, shelf) : start + at, shelf);
    }, slots);
  }
  const apart = slots
    .map((_piece, at) => from(at))
    .find((next) => next && groupIn(next).length === pieces.length);
  const groups = groupsOf(slots, columns).map((group) => group.pieces);
  return apart ?? layOut([pieces, ...groups], [], shelf);
}
