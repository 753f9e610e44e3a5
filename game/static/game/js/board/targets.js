/** Where on the table a tile can go, as the server's view lists it. Pure. */

/**
 * `place` counts from the meld's first tile: -1 is its low end.
 * @typedef {{action: import("../types.js").Action, meld: number, place: number}} Target
 */

/**
 * @param {import("../types.js").Meld[]} melds
 * @param {string} tile
 * @param {string} okey
 * @returns {Target[]}
 */
export function targetsFor(melds, tile, okey) {
  return melds.flatMap(({ kind, tiles, lay_offs, ends, swaps }, meld) => {
    /** @type {Target[]} */
    const targets = [];
    if (tile in swaps)
      targets.push({ action: { do: "swap", tile, meld }, meld, place: swaps[tile] });
    if (!(tile in lay_offs)) return targets;
    for (const end of tile === okey && kind === "run" ? ends : [lay_offs[tile]]) {
      const place = end === "low" ? -1 : tiles.length;
      targets.push({ action: { do: "lay_off", tile, meld, end }, meld, place });
    }
    return targets;
  });
}
