/** Where the melds of one area lie when it is shown large. Pure. */

import { LOWEST_ROW, tileIn } from "./boxes.js";

/**
 * In lines, as large as fits. Each has room at its ends for a lit place.
 * @param {import("../types.js").Meld[]} melds
 * @param {number} width
 * @param {number} height
 * @param {number} widest A tile's limit.
 * @returns {import("./boxes.js").Box[]} The box of each meld's first tile.
 */
export function layoutCloseUp(melds, width, height, widest) {
  for (let cell = widest; ; cell *= 0.97) {
    /** @type {{line: number, x: number}[]} */
    const starts = [];
    /** @type {number[]} Where each line is filled to, in tiles. */
    const ends = [];
    for (const { kind, tiles } of melds) {
      const [lead, tail] = kind === "pair" ? [0.15, 0.15] : [kind === "run" ? 1 : 0.3, 1];
      const length = lead + tiles.length + tail;
      let line = ends.findIndex((end) => (end + length) * cell <= width);
      if (line < 0) line = ends.push(0) - 1;
      starts.push({ line, x: ends[line] + lead });
      ends[line] += length;
    }
    const rowHeight = Math.min(height / ends.length, cell * 1.6);
    if (rowHeight < cell * LOWEST_ROW || Math.max(...ends) * cell > width) continue;
    const top = (height - ends.length * rowHeight) / 2;
    return starts.map(({ line, x }) => {
      const row = { x: (width - ends[line] * cell) / 2, y: top + line * rowHeight, width };
      return tileIn({ ...row, height: rowHeight }, x * cell, cell);
    });
  }
}
