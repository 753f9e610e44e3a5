/** Sharing out the 13-column rows of the large areas among runs and sets. Pure. */

import { COLOURS, HIGHEST } from "../tiles.js";

/**
 * @typedef {import("../types.js").Meld} Meld
 * @typedef {{row: number, column: number}} Spot
 */

/** The free columns to leave beside a meld, the best first. */
const MARGINS = [HIGHEST, 3, 2, 1];

/** @param {Meld} meld */
const startOf = (meld) => (meld.kind === "run" ? meld.number : HIGHEST);

/**
 * A spot for each meld, or null if the rows are too few. A run lies under its numbers.
 * Melds get a row each in the order laid; only a full table is packed from left to right.
 * @param {Meld[]} melds
 * @param {number} rowCount
 */
export function packRows(melds, rowCount) {
  return pack(melds, melds, rowCount, MARGINS) ?? pack(melds, leftToRight(melds), rowCount, [1]);
}

/**
 * The same, but each meld stays where it was. One moves if a neighbour has grown into it, or if
 * that alone makes room for another.
 * @param {Meld[]} melds
 * @param {number} rowCount
 * @param {Spot[]} before
 */
export function keepRows(melds, rowCount, before) {
  for (let mover = -1; mover < before.length; mover++) {
    const kept = before.map((spot, index) => (index === mover ? undefined : spot));
    // The newest first, or the mover would take its own place again.
    const spots = pack(melds, mover < 0 ? melds : [...melds].reverse(), rowCount, MARGINS, kept);
    if (spots) return spots;
  }
  return null;
}

/** @param {Meld[]} melds */
const leftToRight = (melds) => [...melds].sort((a, b) => startOf(a) - startOf(b));

/**
 * @param {Meld[]} melds
 * @param {Meld[]} order
 * @param {number} rowCount
 * @param {number[]} margins
 * @param {(Spot | undefined)[]} [kept]
 */
function pack(melds, order, rowCount, margins, kept = []) {
  const rows = Array.from({ length: rowCount }, () => Array(HIGHEST).fill(false));
  /** @type {Spot[]} */
  const spots = [];
  /** @type {(meld: Meld, spot: Spot) => void} */
  const put = (meld, spot) => {
    rows[spot.row].fill(true, spot.column, spot.column + meld.tiles.length);
    spots[melds.indexOf(meld)] = spot;
  };
  for (const meld of leftToRight(melds)) {
    const spot = kept[melds.indexOf(meld)];
    if (!spot || spot.row >= rowCount) continue;
    const [first, last] = columnsOf(meld);
    const column = Math.min(last, Math.max(first, spot.column));
    if (isFree(rows[spot.row], column, meld, 1)) put(meld, { row: spot.row, column });
  }
  for (const meld of order.filter((meld) => !spots[melds.indexOf(meld)])) {
    const spot = margins.map((margin) => firstFit(rows, meld, margin)).find(Boolean);
    if (!spot) return null;
    put(meld, spot);
  }
  return spots;
}

/**
 * Where a meld may begin. A set keeps off the edge, where it would seem to continue a run of the
 * next area.
 * @param {Meld} meld
 */
const columnsOf = ({ kind, number }) =>
  kind === "run" ? [number - 1, number - 1] : [1, HIGHEST - COLOURS.length];

/** @type {(used: boolean[], column: number, meld: Meld, margin: number) => boolean} */
const isFree = (used, column, meld, margin) =>
  !used.slice(Math.max(0, column - margin), column + meld.tiles.length + margin).includes(true);

/** @type {(rows: boolean[][], meld: Meld, margin: number) => Spot | null} */
function firstFit(rows, meld, margin) {
  const [first, last] = columnsOf(meld);
  for (const [row, used] of rows.entries()) {
    for (let column = first; column <= last; column++) {
      if (isFree(used, column, meld, margin)) return { row, column };
    }
  }
  return null;
}
