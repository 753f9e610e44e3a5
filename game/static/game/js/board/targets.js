/** Where on the table a tile can go, as the server's view lists it. Pure. */

import { COLOURS, HIGHEST } from "../tiles.js";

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

/**
 * Every place that could take some tile. They are the same for each, so they give nothing away.
 * @type {typeof targetsFor}
 */
export function allTargets(melds, tile, okey) {
  return melds.flatMap(({ kind, tiles, number }, meld) => {
    const hasRoom =
      kind === "run" ? number + tiles.length <= HIGHEST : tiles.length < COLOURS.length;
    const places = [
      ...(kind === "run" && number > 1 ? [-1] : []),
      ...tiles.flatMap((other, place) => (other === okey ? [place] : [])),
      ...(kind !== "pair" && hasRoom ? [tiles.length] : []),
    ];
    return places.map((place) => {
      /** @type {Target["action"]} */
      const layOff = { do: "lay_off", tile, meld, end: place < 0 ? "low" : "high" };
      return { action: tiles[place] ? { do: "swap", tile, meld } : layOff, meld, place };
    });
  });
}

/**
 * Each target's box. Two that want the one free column between their melds get a half each.
 * @param {Target[]} targets
 * @param {import("./layout.js").Box[]} places Of each meld's first tile.
 */
export function boxesOf(targets, places) {
  const boxes = targets.map(({ meld, place }) => {
    const first = places[meld];
    return { ...first, x: first.x + place * first.width };
  });
  return boxes.map((box, index) => {
    const sharers = boxes.filter(({ x, y }) => Math.hypot(x - box.x, y - box.y) < 1);
    if (sharers.length === 1) return box;
    const width = box.width / 2;
    return { ...box, width, x: box.x + (targets[index].place < 0 ? width : 0) };
  });
}
