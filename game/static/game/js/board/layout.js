/** Where the two large and four small areas lie, and each meld in them, at the largest size. Pure. */

import { HIGHEST } from "../tiles.js";
import { divide, inset, LOWEST_ROW, READABLE, tileIn } from "./boxes.js";
import { keepRows, packRows } from "./rows.js";

/**
 * @typedef {import("../types.js").Meld} Meld
 * @typedef {import("./boxes.js").Box} Box
 * @typedef {{across: number, down: number, pairsBelow: boolean}} Plan
 */

/**
 * A zone is what can be shown large: one of the large areas, or the small ones together.
 * @typedef {object} Layout
 * @property {number} cell The width of a tile.
 * @property {Box[]} large
 * @property {Box[]} small
 * @property {Box[]} places The box of each meld's first tile.
 * @property {{box: Box, melds: number[]}[]} zones
 * @property {Plan} plan
 * @property {import("./rows.js").Spot[]} spots Of the runs and sets.
 */

/**
 * The large areas side by side or stacked, with the pairs beside or below them. The first is the
 * book's.
 * @type {Plan[]}
 */
const PLANS = [
  { across: 2, down: 1, pairsBelow: false },
  { across: 1, down: 2, pairsBelow: false },
  { across: 2, down: 1, pairsBelow: true },
];
const SMALL_AREAS = 4;
// How much tiles must grow for the pairs to change sides, and for the melds to be moved about.
const WORTH_A_SHIFT = 1.08;
const WORTH_MOVING = 1.15;
/** With tiles of so many pixels, no other plan is better. */
const AMPLE = 28;
// In widths of a tile.
const PAIR_WIDTH = 2.25;
const PAIR_ROW = 1.25;
const NATURAL_ROW = 1.42;

/**
 * @param {Meld[]} melds
 * @param {number} width
 * @param {number} height
 * @param {Layout} [before] What is on the screen. Its melds stay put as far as they can.
 * @returns {Layout}
 */
export function layoutBoard(melds, width, height, before) {
  const pairs = melds.filter((meld) => meld.kind === "pair");
  const others = melds.filter((meld) => meld.kind !== "pair");
  const kept = melds.length ? before?.plan : undefined;
  const meritOf = (/** @type {Fit} */ { plan, cell }) =>
    Math.min(cell, AMPLE) *
    (plan === (kept ?? PLANS[0]) ? WORTH_A_SHIFT : 1) *
    (plan.down === kept?.down ? WORTH_MOVING : 1);
  const fitting = (/** @type {number} */ lines) =>
    PLANS.map((plan) => measure(plan, lines, pairs.length, width, height)).reduce((a, b) =>
      meritOf(b) > meritOf(a) ? b : a,
    );
  const { fit, spots } = shareRows(others, fitting, before?.spots.slice(0, others.length) ?? []);
  const { plan, cell, gap, pad, lines, largeBox } = fit;

  const large = divide(largeBox, plan.across, plan.down, gap);
  const rows = large.map((area) => divide(inset(area, pad), 1, lines, 0));
  const { small, pairSpots, pairsBox } = layPairs(fit);
  const zones = [...large, pairsBox].map((box) => ({ box, melds: /** @type {number[]} */ ([]) }));
  const places = melds.map((meld, index) => {
    if (meld.kind === "pair") {
      const spot = pairSpots[pairs.indexOf(meld)];
      zones[2].melds.push(index);
      return tileIn(spot, spot.width / 2 - cell, cell);
    }
    // The two areas fill evenly from the top.
    const { row, column } = spots[others.indexOf(meld)];
    zones[row % 2].melds.push(index);
    return tileIn(rows[row % 2][Math.floor(row / 2)], column * cell, cell);
  });
  return { cell, large, small, places, zones, plan, spots };
}

/** @typedef {ReturnType<typeof measure>} Fit */

/**
 * The melds keep their spots, in more lines if need be, unless packing anew is worth it.
 * @param {Meld[]} melds
 * @param {(lines: number) => Fit} fitting
 * @param {import("./rows.js").Spot[]} before
 */
function shareRows(melds, fitting, before) {
  // Four lines spare a usual hand its repacking. Only a very low board begins with three.
  let fewest = fitting(4).rowHeight < 1.5 * READABLE ? 3 : 4;
  while (!packRows(melds, 2 * fewest)) fewest++;
  const best = fitting(fewest);
  const inUse = Math.max(fewest, ...before.map(({ row }) => Math.floor(row / 2) + 1));
  for (const fit of [inUse, inUse + 1].map(fitting)) {
    const isLarge = fit.cell * WORTH_MOVING >= best.cell && fit.rowHeight >= READABLE + 1;
    const spots = (isLarge || fit.lines === best.lines) && keepRows(melds, 2 * fit.lines, before);
    if (spots) return { fit, spots };
  }
  return { fit: best, spots: packRows(melds, 2 * best.lines) ?? [] };
}

/**
 * How wide a tile can be under a plan. Pairs lie in strips: columns beside the large areas, or rows
 * below them. The small areas that have none share one slim strip.
 * @param {Plan} plan
 * @param {number} fewestLines In each large area.
 * @param {number} pairs
 * @param {number} width
 * @param {number} height
 */
function measure(plan, fewestLines, pairs, width, height) {
  const { across, down, pairsBelow } = plan;
  const gap = Math.max(3, width / 200);
  const pad = gap / 2;
  const slim = 4 * gap;
  const cellOf = (/** @type {number} */ row) =>
    Math.max(row / LOWEST_ROW, Math.min(READABLE, row * 1.1));
  const withStrips = (/** @type {number} */ strips) => {
    const each = pairs && Math.ceil(pairs / strips);
    const frames =
      Math.min(SMALL_AREAS, strips) * 2 * gap + (strips < SMALL_AREAS ? slim + gap : 0);
    const freeWidth = width - (2 * across - 1) * gap - (pairsBelow ? 0 : frames);
    const freeHeight = height - (2 * down - 1) * gap - (pairsBelow ? frames : 0);
    const cell = Math.min(
      freeWidth / (HIGHEST * across + (pairsBelow ? 0 : strips * PAIR_WIDTH)),
      cellOf(freeHeight / (fewestLines * down + (pairsBelow ? strips : 0))),
      pairsBelow ? Infinity : cellOf((height - gap) / each),
    );
    const lowest = Math.min(cell * LOWEST_ROW, freeHeight / (fewestLines * down + strips));
    const strip = pairsBelow ? lowest : cell * PAIR_WIDTH;
    return { cell, strips, strip, each, depth: frames + strips * strip };
  };
  const fewest = pairsBelow ? Math.ceil(pairs / Math.floor((HIGHEST * across) / PAIR_WIDTH)) : 1;
  const counts = pairs ? [1, 2, 3, 4, 5, 6, 7, 8].slice(fewest - 1) : [0];
  const best = counts.map(withStrips).reduce((a, b) => (b.cell > a.cell + 0.01 ? b : a));
  const { cell, depth } = best;
  const largeWidth = across * (HIGHEST * cell + 2 * gap) - gap;
  const largeBox = {
    x: (width - largeWidth - (pairsBelow ? 0 : depth)) / 2,
    y: 0,
    width: largeWidth,
    height: height - (pairsBelow ? depth : 0),
  };
  const inner = (largeBox.height + gap) / down - 2 * gap;
  const lines = Math.max(fewestLines, Math.floor(inner / (cell * NATURAL_ROW)));
  return { ...best, plan, gap, pad, slim, lines, rowHeight: inner / lines, largeBox };
}

/**
 * The four small areas, and a spot for each pair. It works as if they lay beside the large areas,
 * and turns the result if they lie below.
 * @param {Fit} fit
 */
function layPairs({ plan, cell, gap, pad, slim, strips, strip, each, depth, largeBox }) {
  /** @type {(box: Box) => Box} */
  const turned = (box) =>
    plan.pairsBelow ? { x: box.y, y: box.x, width: box.height, height: box.width } : box;
  const beside = turned(largeBox);
  const whole = { ...beside, x: beside.x + beside.width + gap, width: depth - gap };
  const roomy = (whole.height - gap) / (cell * (plan.pairsBelow ? PAIR_WIDTH : PAIR_ROW));
  const inStrip = Math.max(each, Math.floor(roomy));
  const used = Math.min(SMALL_AREAS, strips);
  const [areas, spots] = /** @type {Box[][]} */ ([[], []]);
  let x = whole.x;
  for (let index = 0; index < used; index++) {
    const columns = Math.ceil((strips - index) / SMALL_AREAS);
    const area = { ...whole, x, width: columns * strip + gap };
    areas.push(area);
    spots.push(...divide(inset(area, pad), columns, inStrip, 0));
    x += area.width + gap;
  }
  areas.push(...divide({ ...whole, x, width: slim }, 1, SMALL_AREAS - used, gap));
  return { small: areas.map(turned), pairSpots: spots.map(turned), pairsBox: turned(whole) };
}
