/** Tiles as text (`R7`, `F`), and pieces: a tile with a letter that tells its copies apart (`R7a`). */

export const FAKE = "F";
/** A tile whose face is not known, such as a draw that the server has yet to answer. */
export const HIDDEN = "?";
export const COLOURS = "RBGK";
export const HIGHEST = 13;
export const RACK_SIZE = 21;

/** @param {string} piece */
export const tileOf = (piece) => piece.slice(0, -1);

/**
 * The colour and number of a tile that is not wild. A fake has the okey's.
 * @param {string} tile
 * @param {string} okey
 */
export function faceOf(tile, okey) {
  const face = tile === FAKE ? okey : tile;
  return { colour: face[0], number: Number(face.slice(1)) };
}

/**
 * A tile's place in a sorted rack: okeys first, then by colour and number.
 * @param {string} tile
 * @param {string} okey
 */
export function rankOf(tile, okey) {
  if (tile === okey || tile === HIDDEN) return 0;
  const { colour, number } = faceOf(tile, okey);
  return COLOURS.indexOf(colour) * HIGHEST + number;
}

/**
 * @param {string[]} tiles
 * @param {string} okey
 */
export const inOrder = (tiles, okey) =>
  [...tiles].sort((a, b) => rankOf(a, okey) - rankOf(b, okey));

/**
 * `tiles` less one copy for each of `removed` that it has.
 * @param {string[]} tiles
 * @param {string[]} removed
 */
export function without(tiles, removed) {
  const rest = [...tiles];
  for (const tile of removed) {
    if (rest.includes(tile)) rest.splice(rest.indexOf(tile), 1);
  }
  return rest;
}
