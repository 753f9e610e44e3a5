/** What could become of a tile. Only for warnings: the engine decides. Pure. */

import { COLOURS, FAKE, HIGHEST, tileOf, without } from "../tiles.js";
import { readGroup } from "./reading.js";
import { tally, validGroups } from "./tally.js";

/** @typedef {import("../types.js").View} View */

const COPIES = 2;
const FACES = [...COLOURS]
  .flatMap((colour) => Array.from({ length: HIGHEST }, (_, index) => colour + (index + 1)))
  .concat(FAKE);

/**
 * The tiles that an okey of a meld or pair may stand for.
 * @param {{kind: string, tiles: string[], number: number} | null} meld
 * @param {string} okey
 * @param {number} [only] The place of the one okey that matters.
 */
export function freeingTiles(meld, okey, only) {
  if (!meld) return [];
  /** @type {(face: string, place: number) => boolean} */
  const standsFor = (face, place) => {
    const tiles = meld.tiles.map((tile, at) => (at === place ? face : tile));
    const read = readGroup(tiles, { okey, pair_wilds: [] });
    return read?.kind === meld.kind && read.number === meld.number && read.tiles[place] === face;
  };
  return meld.tiles.flatMap((tile, place) =>
    tile === okey && place === (only ?? place)
      ? FACES.filter((face) => face !== okey && standsFor(face, place))
      : [],
  );
}

/** @type {(view: View, tile: string) => boolean} Whether another rack or the stock has a copy. */
export function isUnseen({ rack, melds, pockets, indicator }, tile) {
  const seen = [indicator, rack, ...pockets, ...melds.map((meld) => meld.tiles)].flat();
  return seen.filter((other) => other === tile).length < COPIES;
}

/**
 * Whether the seat on turn could put a new tile down without breaking up a group of its rack.
 * @param {View} view
 * @param {{slots: string[], columns: number}} rack
 * @param {string} tile
 * @param {boolean} mayLayOff
 */
export function hasUseFor(view, rack, tile, mayLayOff) {
  const groups = validGroups(rack, view);
  const opening = view.openings[view.turn];
  const hasPairsOpening = view.openings.some((other) => other?.kind === "pairs");
  /** @type {("melds" | "pairs")[]} */
  const kinds = ["melds", "pairs"];
  const fits = mayLayOff && view.playable.includes(tile);
  return kinds.some((kind) => {
    const own = groups.filter((group) => (group.kind === "pair") === (kind === "pairs"));
    const loose = without(
      rack.slots.filter(Boolean).map(tileOf),
      own.flatMap((group) => group.tiles),
    );
    /** @type {(tiles: string[], was?: number) => number} */
    const gainOf = (tiles, was = 0) => {
      const read = readGroup(tiles, view);
      return read ? tally([read])[kind] - was : 0;
    };
    /** @type {(tiles: string[], was?: number) => number[]} */
    const joining = (tiles, was) =>
      [0, 1, tiles.length].map((at) =>
        gainOf([...tiles.slice(0, at), tile, ...tiles.slice(at)], was),
      );
    const gain = Math.max(
      0,
      ...own.flatMap((group) => joining(group.tiles, group.value)),
      ...loose.map((one) => gainOf([one, tile])),
      ...loose.flatMap((one) => without(loose, [one]).flatMap((two) => joining([one, two]))),
    );
    if (!opening)
      return (fits || gain > 0) && tally(own)[kind] + gain >= view.needs[view.turn][kind];
    return fits || (gain > 0 && (kind === "pairs" ? hasPairsOpening : opening.kind === kind));
  });
}
