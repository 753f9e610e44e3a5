/** Where the two large and four small areas lie, and each meld in them, at the largest size. Pure. */

import { HIGHEST } from "../tiles.js";
import { packRows } from "./rows.js";

/**
 * @typedef {import("../types.js").Meld} Meld
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{across: number, down: number, pairsBelow: boolean, rows: number, favour: number}} Plan
 */

/**
 * The large areas side by side or stacked, with the pairs beside or below them. The first is the
 * book's, and `favour` keeps it until another is clearly larger. `rows` is the fewest in an area.
 * @type {Plan[]}
 */
const PLANS = [
  { across: 2, down: 1, pairsBelow: false, rows: 6, favour: 1.2 },
  { across: 1, down: 2, pairsBelow: false, rows: 5, favour: 1 },
  { across: 2, down: 1, pairsBelow: true, rows: 7, favour: 1 },
];
// In widths of a tile.
const PAIR_WIDTH = 2.3;
const LOWEST_ROW = 1.2;
const NATURAL_ROW = 1.42;

/**
 * @param {Meld[]} melds
 * @param {number} width
 * @param {number} height
 * @returns {{cell: number, large: Box[], small: Box[], places: Box[]}} A meld's place is the box of
 *   its first tile.
 */
export function layoutBoard(melds, width, height) {
  const pairs = melds.filter((meld) => meld.kind === "pair");
  const others = melds.filter((meld) => meld.kind !== "pair");
  let fewest = 1;
  while (!packRows(others, fewest)) fewest++;
  const { plan, cell, gap, pad, pairRows, pairColumns } = PLANS.map((plan) =>
    measure(plan, Math.max(plan.rows, Math.ceil(fewest / 2)), pairs.length, width, height),
  ).reduce((a, b) => (b.cell * b.plan.favour > a.cell * a.plan.favour ? b : a));

  const largeWidth = plan.across * (HIGHEST * cell + 2 * pad + gap) - gap;
  const pairsHeight = plan.pairsBelow ? pairRows * cell * LOWEST_ROW + 2 * pad + gap : 0;
  const left = plan.pairsBelow ? (width - largeWidth) / 2 : 0;
  const largeBox = { x: left, y: 0, width: largeWidth, height: height - pairsHeight };
  const smallBox = plan.pairsBelow
    ? { x: left, y: largeBox.height + gap, width: largeWidth, height: pairsHeight - gap }
    : { x: largeWidth + gap, y: 0, width: width - largeWidth - gap, height };
  const large = divide(largeBox, plan.across, plan.down, gap);
  const small = plan.pairsBelow ? divide(smallBox, 4, 1, gap) : divide(smallBox, 2, 2, gap);

  const natural = Math.floor((large[0].height - 2 * pad) / (cell * NATURAL_ROW));
  const rowCount = Math.max(natural, plan.rows, Math.ceil(fewest / 2));
  const rows = large.flatMap((area) => divide(inset(area, pad), 1, rowCount, 0));
  // Areas side by side fill evenly from the top.
  rows.sort((a, b) => a.y - b.y);
  const spots = packRows(others, rows.length) ?? [];
  const pairSpots = small.flatMap((area) => divide(inset(area, pad), pairColumns, pairRows, 0));

  const places = melds.map((meld) => {
    if (meld.kind === "pair") {
      const spot = pairSpots[pairs.indexOf(meld)];
      const tileWidth = Math.min(cell, spot.width / PAIR_WIDTH);
      return tileIn(spot, spot.width / 2 - tileWidth, tileWidth);
    }
    const { row, column } = spots[others.indexOf(meld)];
    return tileIn(rows[row], column * cell, cell);
  });
  return { cell, large, small, places };
}

/**
 * How wide a tile can be under a plan.
 * @param {Plan} plan
 * @param {number} rows In each large area.
 * @param {number} pairs
 * @param {number} width
 * @param {number} height
 */
function measure(plan, rows, pairs, width, height) {
  const gap = Math.max(3, width / 170);
  const pad = gap / 2;
  const needed = (/** @type {number} */ each) => Math.max(1, Math.ceil(pairs / (4 * each)));
  const besideRows = Math.floor((rows * plan.down) / 2);
  const areasAcross = plan.across + (plan.pairsBelow ? 0 : 2);
  const freeWidth = width - areasAcross * (2 * pad + gap) + gap;
  const freeHeight = height - 4 * pad - gap;
  const widest = freeWidth / (HIGHEST * plan.across + 2 * PAIR_WIDTH);
  const roomyRows = Math.max(besideRows, Math.floor(freeHeight / 2 / (widest * LOWEST_ROW)));
  const pairRows = plan.pairsBelow ? needed(3) : roomyRows;
  const pairColumns = plan.pairsBelow ? 3 : needed(pairRows);
  const columns = HIGHEST * plan.across + (plan.pairsBelow ? 0 : 2 * pairColumns * PAIR_WIDTH);
  const allRows = rows * plan.down + (plan.pairsBelow ? pairRows : 0);
  const cell = Math.min(freeWidth / columns, freeHeight / allRows / LOWEST_ROW);
  return { plan, cell, gap, pad, pairRows, pairColumns };
}

/**
 * Equal parts of a box, down each column in turn.
 * @type {(box: Box, across: number, down: number, gap: number) => Box[]}
 */
function divide(box, across, down, gap) {
  const width = (box.width + gap) / across - gap;
  const height = (box.height + gap) / down - gap;
  return Array.from({ length: across * down }, (_, index) => ({
    x: box.x + Math.floor(index / down) * (width + gap),
    y: box.y + (index % down) * (height + gap),
    width,
    height,
  }));
}

/** @type {(box: Box, by: number) => Box} */
const inset = ({ x, y, width, height }, by) => ({
  x: x + by,
  y: y + by,
  width: width - 2 * by,
  height: height - 2 * by,
});

/** @type {(row: Box, offset: number, width: number) => Box} */
function tileIn(row, offset, width) {
  const height = Math.min(row.height * 0.93, width * 1.38);
  return { x: row.x + offset, y: row.y + (row.height - height) / 2, width, height };
}
