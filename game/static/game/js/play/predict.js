/** How the table will look after the player's own move, to show until the server answers. Pure. */

import { readGroup } from "../rack/reading.js";
import { tally } from "../rack/tally.js";
import { HIDDEN, without } from "../tiles.js";

/**
 * @typedef {import("../types.js").View} View
 * @typedef {import("../types.js").Action} Action
 * @typedef {(view: View, action: Action, earlier: View[]) => Partial<View> | null} Guess
 */

/** A meld that has just changed offers nothing until the server says what fits it. */
const UNKNOWN_FITS = { lay_offs: {}, ends: [], swaps: {} };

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
  lay_off({ melds, rack, okey }, { tile = "", meld: index = 0, end }) {
    const meld = melds[index];
    if (!meld?.lay_offs[tile] || rack.length < 2) return null;
    // Only an okey on a run has a choice of ends.
    const chosen = tile === okey && meld.kind === "run" ? end : undefined;
    const grown =
      (chosen ?? meld.lay_offs[tile]) === "low"
        ? { tiles: [tile, ...meld.tiles], number: meld.number - 1 }
        : { tiles: [...meld.tiles, tile] };
    const changed = { ...meld, ...UNKNOWN_FITS, ...grown };
    return { rack: without(rack, [tile]), melds: replaced(melds, index, changed) };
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
  discard: ({ rack, pockets, turn }, { tile = "" }) => ({
    rack: without(rack, [tile]),
    pockets: replaced(pockets, turn, [...pockets[turn], tile]),
  }),
};
