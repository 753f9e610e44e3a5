/** How the table will look after the player's own move, to show until the server answers. Pure. */

import { readGroup } from "../rack/reading.js";
import { tally } from "../rack/tally.js";
import { HIDDEN, without } from "../tiles.js";

/**
 * @typedef {import("../types.js").View} View
 * @typedef {import("../types.js").Action} Action
 * @typedef {import("../types.js").Meld} Meld
 * @typedef {"low" | "high"} End
 * @typedef {(view: View, action: Action, earlier: View[]) => Partial<View> | null} Guess
 */

/** A meld that has just changed offers nothing until the server says what fits it. */
const UNKNOWN_FITS = { lay_offs: {}, ends: [], swaps: {} };
/** @type {End[]} */
const ENDS = ["high", "low"];

/**
 * @param {View} view
 * @param {Action} action By the seat on turn.
 * @param {View[]} earlier The views before each of this turn's moves.
 * @returns {View}
 */
export function predict(view, action, earlier) {
  return { ...view, ...GUESSES[action.do](view, action, earlier) };
}

/** @template T @param {T[]} items @param {number} index @param {T} item */
const replaced = (items, index, item) => items.map((old, at) => (at === index ? item : old));

/** @type {Guess} */
function lay(view, { melds, pairs }) {
  const groups = melds ?? pairs ?? [];
  const readings = groups.flatMap((tiles) => readGroup(tiles, view) ?? []);
  if (readings.length < groups.length || groups.flat().length >= view.rack.length) return null;
  const added = tally(readings);
  return {
    rack: without(view.rack, groups.flat()),
    melds: [...view.melds, ...readings.map((r) => ({ ...r, ...UNKNOWN_FITS, owner: view.turn }))],
    laid: { melds: view.laid.melds + added.melds, pairs: view.laid.pairs + added.pairs },
  };
}

/** @type {(meld: Meld, tile: string, end: End) => Meld} */
const withTile = (meld, tile, end) =>
  end === "low"
    ? { ...meld, ...UNKNOWN_FITS, tiles: [tile, ...meld.tiles], number: meld.number - 1 }
    : { ...meld, ...UNKNOWN_FITS, tiles: [...meld.tiles, tile] };

/**
 * The end of a meld that a tile goes to, if it fits. Until the server has said, it is read off.
 * @type {(meld: Meld, tile: string, view: View, named?: End) => End | undefined}
 */
export function endFor(meld, tile, view, named) {
  // Only an okey on a run has a choice of ends.
  const chosen = tile === view.okey && meld.kind === "run" ? named : undefined;
  if (meld.lay_offs !== UNKNOWN_FITS.lay_offs)
    return chosen ? meld.ends.find((end) => end === chosen) : meld.lay_offs[tile];
  return (chosen ? [chosen] : ENDS).find((end) => {
    const { kind, tiles, number } = withTile(meld, tile, end);
    const read = readGroup(tiles, view);
    return read?.kind === kind && read.number === number && !meld.closed?.includes(end);
  });
}

/** @type {(view: View, action: Action) => Meld | undefined} The meld after a lay-off that fits. */
export function grown(view, { tile = "", meld: index = 0, end: named }) {
  const meld = view.melds[index];
  const end = meld && endFor(meld, tile, view, named);
  return end && withTile(meld, tile, end);
}

/** @type {(meld: Meld) => Meld} Ends are closed for one turn only. */
const reopened = (meld) => (meld.closed ? { ...meld, ...UNKNOWN_FITS, closed: undefined } : meld);

/** @type {(view: View | undefined) => Partial<View> | null} */
const backTo = (view) => (view ? { rack: view.rack, melds: view.melds, laid: view.laid } : null);

/** @type {Record<string, Guess>} */
const GUESSES = {
  draw: (view) => ({ rack: [...view.rack, HIDDEN], stock: view.stock - 1, phase: "play" }),
  take(view) {
    const left = (view.turn + 3) % 4;
    const taken = view.pockets[left].at(-1);
    const pockets = replaced(view.pockets, left, view.pockets[left].slice(0, -1));
    return taken ? { rack: [...view.rack, taken], pockets, taken, phase: "play" } : null;
  },
  give_back({ turn, taken, pockets, rack }) {
    if (!taken) return null;
    const left = (turn + 3) % 4;
    const returned = replaced(pockets, left, [...pockets[left], taken]);
    return { rack: without(rack, [taken]), pockets: returned, taken: null, phase: "draw" };
  },
  lay,
  lay_pairs: lay,
  lay_off(view, action) {
    const { melds, rack } = view;
    const meld = grown(view, action);
    if (!meld || rack.length < 2) return null;
    const changed = replaced(melds, action.meld ?? 0, meld);
    return { rack: without(rack, [action.tile ?? ""]), melds: changed };
  },
  swap({ melds, rack, okey }, { tile = "", meld: index = 0 }) {
    const meld = melds[index];
    if (meld?.swaps[tile] === undefined) return null;
    const tiles = replaced(meld.tiles, meld.swaps[tile], tile);
    const changed = { ...meld, ...UNKNOWN_FITS, tiles };
    return { rack: [...without(rack, [tile]), okey], melds: replaced(melds, index, changed) };
  },
  undo: (_view, _action, earlier) => backTo(earlier.at(-1)),
  collect(_view, _action, earlier) {
    const inPlay = earlier.filter(({ phase }) => phase === "play");
    const clear = inPlay.findLast(({ legal }) => !legal.includes("collect"));
    // Predicted views inherit `legal`, so of those that share it only the first has nothing laid.
    return backTo(inPlay.find(({ legal }) => legal === clear?.legal));
  },
  discard: ({ rack, pockets, turn, melds }, { tile = "" }) => ({
    melds: melds.some(({ closed }) => closed) ? melds.map(reopened) : melds,
    rack: without(rack, [tile]),
    pockets: replaced(pockets, turn, [...pockets[turn], tile]),
  }),
};
