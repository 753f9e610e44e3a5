/** What a group on the rack would be on the table. Only a preview: the engine decides. */

import { COLOURS, faceOf, HIDDEN, HIGHEST } from "../tiles.js";

/**
 * @typedef {{okey: string, pair_wilds: string[]}} Wilds
 * @typedef {{kind: "run" | "set" | "pair", tiles: string[], number: number, value: number}} Reading
 */

/**
 * @param {string[]} tiles
 * @param {Wilds} wilds
 * @returns {Reading | null}
 */
export function readGroup(tiles, { okey, pair_wilds }) {
  if (tiles.length < 2 || tiles.includes(HIDDEN)) return null;
  if (tiles.length === 2) {
    const isPair = tiles[0] === tiles[1] || tiles.some((tile) => pair_wilds.includes(tile));
    return isPair ? { kind: "pair", tiles, number: 0, value: 0 } : null;
  }
  const showsDirection = tiles.filter((tile) => tile !== okey).length > 1;
  const descending = showsDirection ? readRun([...tiles].reverse(), okey) : null;
  const run = readRun(tiles, okey) ?? descending;
  const set = readSet(tiles, okey);
  return set && set.value > (run?.value ?? 0) ? set : run;
}

/** @type {(tiles: string[], okey: string) => Reading | null} */
function readRun(tiles, okey) {
  const first = tiles.findIndex((tile) => tile !== okey);
  const { colour, number } = faceOf(tiles[first], okey);
  const low = number - first;
  const high = low + tiles.length - 1;
  const follows = tiles.every((tile, place) => {
    const face = faceOf(tile, okey);
    return tile === okey || (face.colour === colour && face.number === low + place);
  });
  if (!follows || low < 1 || high > HIGHEST) return null;
  return { kind: "run", tiles, number: low, value: ((low + high) * tiles.length) / 2 };
}

/** @type {(tiles: string[], okey: string) => Reading | null} */
function readSet(tiles, okey) {
  const faces = tiles.filter((tile) => tile !== okey).map((tile) => faceOf(tile, okey));
  const { number } = faces[0];
  const isSet =
    tiles.length <= COLOURS.length &&
    faces.every((face) => face.number === number) &&
    new Set(faces.map((face) => face.colour)).size === faces.length;
  return isSet ? { kind: "set", tiles, number, value: number * tiles.length } : null;
}
