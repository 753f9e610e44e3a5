/** Sharing out the 13-column rows of the large areas among runs and sets. Pure. */

import { COLOURS, HIGHEST } from "../tiles.js";

/**
 * @typedef {import("../types.js").Meld} Meld
 * @typedef {{row: number, column: number}} Spot
 */

/**
 * A spot for each meld, or null if the rows are too few. A run lies under its numbers.
 * Melds get a row each in the order laid, so that they stay put; only a full table is repacked.
 * @param {Meld[]} melds
 * @param {number} rowCount
 */
export function packRows(melds, rowCount) {
  const startOf = (/** @type {Meld} */ meld) => (meld.kind === "run" ? meld.number : HIGHEST);
  const leftToRight = [...melds].sort((a, b) => startOf(a) - startOf(b));
  return pack(melds, melds, rowCount, [HIGHEST, 2, 1]) ?? pack(melds, leftToRight, rowCount, [1]);
}

/**
 * @param {Meld[]} melds
 * @param {Meld[]} order
 * @param {number} rowCount
 * @param {number[]} margins The free columns to leave beside a meld, the best first.
 */
function pack(melds, order, rowCount, margins) {
  const rows = Array.from({ length: rowCount }, () => Array(HIGHEST).fill(false));
  /** @type {Spot[]} */
  const spots = [];
  for (const meld of order) {
    const spot = margins.map((margin) => firstFit(rows, meld, margin)).find(Boolean);
    if (!spot) return null;
    rows[spot.row].fill(true, spot.column, spot.column + meld.tiles.length);
    spots[melds.indexOf(meld)] = spot;
  }
  return spots;
}

/** @type {(rows: boolean[][], meld: Meld, margin: number) => Spot | null} */
function firstFit(rows, meld, margin) {
  const isRun = meld.kind === "run";
  // A set keeps off the edge, where it would seem to continue a run of the next area.
  const [first, last] = isRun ? [meld.number - 1, meld.number - 1] : [1, HIGHEST - COLOURS.length];
  for (const [row, used] of rows.entries()) {
    for (let column = first; column <= last; column++) {
      const around = used.slice(Math.max(0, column - margin), column + meld.tiles.length + margin);
      if (!around.includes(true)) return { row, column };
    }
  }
  return null;
}
