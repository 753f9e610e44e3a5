/** Repeats a finished hand's shuffle, and compares it with what this browser saw at the time. */

import { COLOURS, FAKE, HIGHEST, RACK_SIZE } from "../tiles.js";
import { sha256 } from "./sha256.js";

/**
 * The parts of the check that did not match, and those that this browser was not there to make.
 * @typedef {"secret" | "commitment" | "starter" | "nonce" | "indicator" | "rack"} Part
 * @typedef {{failed: Part[], unchecked: Part[]}} Verdict
 */

const FACES = [...COLOURS].flatMap((colour) =>
  Array.from({ length: HIGHEST }, (_, index) => `${colour}${index + 1}`),
);
const ALL_TILES = [...FACES, ...FACES, FAKE, FAKE];

/**
 * @param {import("../types.js").Proof} proof
 * @param {import("./nonce.js").Witness} seen
 * @returns {Promise<Verdict>}
 */
export async function checkDeal(proof, seen) {
  const { indicator, tiles } = await shuffle(proof);
  const { commitment, starter, started, nonce, seat, rack } = seen;
  const hasNonce = !!nonce && proof.nonces.includes(nonce);
  const sorted = (/** @type {string[]} */ list) => [...list].sort().join();
  const sawRack = rack && seat !== undefined && started !== undefined;

  /** @type {[Part, boolean | null][]} Null where there is nothing to compare with. */
  const parts = [
    ["secret", (await sha256(proof.secret)) === proof.commitment],
    ["commitment", commitment ? commitment === proof.commitment : null],
    ["starter", starter === undefined || started === undefined ? null : starter === started],
    ["nonce", hasNonce || seen.isShared || (seen.isStored ? false : null)],
    ["indicator", seen.indicator ? seen.indicator === indicator : null],
    ["rack", sawRack ? sorted(rack) === sorted(rackOf(tiles, (seat - started + 4) % 4)) : null],
  ];
  const having = (/** @type {boolean | null} */ outcome) =>
    parts.filter((part) => part[1] === outcome).map((part) => part[0]);
  return { failed: having(false), unchecked: having(null) };
}

/** @param {import("../types.js").Proof} proof */
async function shuffle({ secret, nonces }) {
  const prefix = [secret, ...nonces].join(":");
  const keyed = await Promise.all(
    ALL_TILES.map(async (tile, number) => ({ tile, key: await sha256(`${prefix}:${number}`) })),
  );
  const tiles = keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ tile }) => tile);
  const first = tiles.findIndex((tile) => tile !== FAKE);
  return { indicator: tiles.splice(first, 1)[0], tiles };
}

/**
 * @param {string[]} tiles
 * @param {number} order 0 for the starter, who gets one tile more.
 */
const rackOf = (tiles, order) =>
  tiles.slice(order && order * RACK_SIZE + 1, (order + 1) * RACK_SIZE + 1);
