/** What a move may cost, in the words of the question that comes before it. Pure. */

import { format, gettext } from "../../../site/js/i18n.js";
import { freeingTiles, hasUseFor, isUnseen } from "../rack/prospects.js";
import { readGroup } from "../rack/reading.js";
import { tally } from "../rack/tally.js";
import { faceOf, tileOf } from "../tiles.js";
import { seatName, tileName, tileSentence, tilesName } from "../words.js";
import { endFor, grown } from "./predict.js";

/**
 * @typedef {import("../types.js").View} View
 * @typedef {import("../types.js").Action} Action
 * @typedef {import("../rack/tally.js").ValidGroup} ValidGroup
 * @typedef {{title: string, text: string, lesson?: string}} Risk One with a `lesson` teaches a
 *   rule, and is asked once a match.
 */

/** @type {(view: View, term: import("../types.js").OpeningTerm) => boolean} */
const opensWith = (view, term) => !!view.opening_terms?.[view.turn].includes(term);

/** @param {View} view Whether the seat on turn may lay off in this turn, once it has opened. */
const mayLayOff = (view) => !!view.openings[view.turn] || !opensWith(view, "no_lay_off");

/** @param {View} view A `take` that is not answered yet has left `legal` as it was. */
const mayGiveBack = ({ taken, legal, laid }) =>
  !!taken && !laid.melds && !laid.pairs && (legal.includes("give_back") || legal.includes("take"));

/**
 * Tiles that fall short of an opening can only be collected, which is a foul.
 * @param {View} view
 * @param {"melds" | "pairs"} kind
 * @param {ValidGroup[]} groups All of that kind that the rack can lay.
 * @returns {Risk[]}
 */
export function layingRisks(view, kind, groups) {
  const tiles = groups.flatMap(({ pieces }) => pieces.map(tileOf));
  const have = view.laid[kind] + tally(groups)[kind];
  const missing = view.needs[view.turn][kind] - have;
  const isWhole = kind === "melds" && tiles.length === view.rack.length - 1;
  const isFromHand = isWhole && !opensWith(view, "no_from_hand");
  if (missing <= 0 || view.openings[view.turn] || view.laid[kind] || isFromHand) {
    return takenTileRisks(view, mayLayOff(view) ? [view.okey, ...view.playable, ...tiles] : tiles);
  }
  const sentences = [
    isWhole && gettext("Someone has opened, so you cannot finish from hand."),
    kind === "melds"
      ? gettext("Your melds make {have}, which is {missing} short.")
      : gettext("Pairs on your rack: {have}, which is {missing} short."),
    gettext("If you cannot open, collecting the tiles costs {cost}."),
  ];
  const text = format(sentences.filter(Boolean).join(" "), {
    have,
    missing,
    cost: view.costs.foul,
  });
  return [{ title: gettext("Not enough to open"), text }];
}

/**
 * Once anything is on the table, a taken tile cannot be given back.
 * @param {View} view
 * @param {string[]} placeable The tiles that have a place in this turn.
 * @returns {Risk[]}
 */
export function takenTileRisks(view, placeable) {
  if (!mayGiveBack(view) || placeable.includes(view.taken ?? "")) return [];
  const wait = gettext("You cannot lay it off in the turn you open.");
  const text = gettext(
    "It must go on the table in this turn. If it cannot, collecting costs {cost}.",
  );
  return [
    {
      title: gettext("The tile you took is left out"),
      text: format(mayLayOff(view) ? text : `${wait} ${text}`, { cost: view.costs.foul }),
    },
  ];
}

/**
 * What the seat on turn pays if the next one opens with this discard. Null if it cannot.
 * @type {(view: View, tile: string) => import("../types.js").Count | null}
 */
export function priceOfThrowing(view, tile) {
  const factors = view.costs.taken_tile_penalty;
  const endsHand = view.rack.length < 2 || !view.stock;
  if (!factors || endsHand || view.openings[(view.turn + 1) % 4]) return null;
  const { number } = faceOf(tile, view.okey);
  return { melds: factors.melds * number, pairs: factors.pairs * number };
}

/**
 * The foul and the house rules' charges that an action brings or invites.
 * @type {(view: View, action: Action, rack: {slots: string[], columns: number}) => Risk[]}
 */
export function risksOf(view, action, rack) {
  return (RISKS[action.do] ?? []).flatMap((risk) => risk(view, action, rack) || []);
}

/** @typedef {(...given: Parameters<typeof risksOf>) => Risk | false | null} Check */

/** @type {Check} */
function foul(view, { tile = "" }) {
  const isOkey = tile === view.okey;
  const fits = view.playable.includes(tile) || view.melds.some((meld) => endFor(meld, tile, view));
  if (view.rack.length < 2 || !(isOkey || fits)) return null;
  const text = isOkey
    ? gettext("This tile is the okey. Throwing it costs {cost}.")
    : gettext("This tile ({tile}) can be played on the table. Throwing it costs {cost}.");
  return {
    title: gettext("That is a foul"),
    text: tileSentence(text, { tile: tileName(tile), cost: view.costs.foul }),
  };
}

/** @type {Check} */
function feeding(view, { tile = "" }) {
  const price = priceOfThrowing(view, tile);
  if (!price) return null;
  const text = gettext(
    "If {name} takes the {tile} and opens, you pay {melds}; with pairs, {pairs}. From now on your pocket shows a tile's price.",
  );
  const values = { name: seatName(view, (view.turn + 1) % 4), tile: tileName(tile) };
  return {
    title: gettext("A discard can cost you here"),
    text: tileSentence(text, { ...values, ...price }),
    lesson: "feeding",
  };
}

/** @type {Check} */
function idleTake(view, _action, rack) {
  const cost = view.costs.give_back_penalty;
  const tile = view.pockets[(view.turn + 3) % 4].at(-1);
  if (!cost || !tile || hasUseFor(view, rack, tile, mayLayOff(view))) return null;
  const text = gettext(
    "As your rack lies, you cannot put the {tile} on the table in this turn. Giving it back costs {cost}.",
  );
  return {
    title: gettext("Take this tile?"),
    text: tileSentence(text, { tile: tileName(tile), cost }),
  };
}

/** @type {Check} */
function givingBack({ costs: { give_back_penalty: cost }, taken }) {
  const text = gettext("Giving the tile back costs {cost}.");
  return cost && taken ? { title: gettext("Give it back?"), text: format(text, { cost }) } : null;
}

/** @type {Check} */
function exposedOkey(view, action) {
  const cost = view.costs.okey_swap_penalty;
  const groups = action.melds ?? action.pairs;
  const endsHand = view.rack.length - (groups?.flat().length ?? 1) < 2 || !view.stock;
  if (!cost || endsHand) return null;
  const freeing = groups
    ? groups.flatMap((tiles) => freeingTiles(readGroup(tiles, view), view.okey))
    : freeingLaidOff(view, action);
  const tiles = [...new Set(freeing)].filter((tile) => isUnseen(view, tile));
  const text = gettext("An opponent who swaps it out costs you {cost}. What frees it: {tiles}.");
  return (
    tiles.length > 0 && {
      title: gettext("Your okey can be taken"),
      text: format(text, { cost, tiles: tilesName(tiles) }),
    }
  );
}

/** @type {(view: View, action: Action) => string[]} */
function freeingLaidOff(view, action) {
  const meld = action.tile === view.okey && grown(view, action);
  if (!meld) return [];
  const isLow = meld.number < view.melds[action.meld ?? 0].number;
  return freeingTiles(meld, view.okey, isLow ? 0 : meld.tiles.length - 1);
}

/** @type {Check} */
const voiding = (view) =>
  opensWith(view, "pairs_void") &&
  !view.laid.pairs && {
    title: gettext("That voids the hand"),
    text: gettext(
      "The other three have opened with pairs. If you do too and do not finish, nobody scores and one more hand is played.",
    ),
  };

/** @type {Record<string, Check[]>} */
const RISKS = {
  take: [idleTake],
  give_back: [givingBack],
  lay: [exposedOkey],
  lay_pairs: [voiding, exposedOkey],
  lay_off: [exposedOkey],
  discard: [foul, feeding],
};
