/** Boxes on the board, in pixels. Pure. */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** In widths of a tile. */
export const LOWEST_ROW = 1.15;
/** Rather than get narrower than these pixels, which two readable digits need, a tile gets squat. */
export const READABLE = 13;

/**
 * Equal parts of a box, down each column in turn.
 * @type {(box: Box, across: number, down: number, gap: number) => Box[]}
 */
export function divide(box, across, down, gap) {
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
export const inset = ({ x, y, width, height }, by) => ({
  x: x + by,
  y: y + by,
  width: width - 2 * by,
  height: height - 2 * by,
});

/** @type {(row: Box, offset: number, width: number) => Box} */
export function tileIn(row, offset, width) {
  const height = Math.min(
    Math.max(row.height * 0.93, Math.min(READABLE, row.height - 0.5)),
    width * 1.38,
  );
  return { x: row.x + offset, y: row.y + (row.height - height) / 2, width, height };
}
