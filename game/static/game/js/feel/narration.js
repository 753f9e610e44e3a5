/** Each event in a sentence, for a screen reader and for the news that everyone should see. */

import { format, gettext } from "../../../site/js/i18n.js";
import { FOULS, finishText, seatName, tileName, tileSentence, tilesName } from "../words.js";

/** @typedef {import("../types.js").View} View */

/** @type {Record<string, string>} */
const MOVES = {
  draw: gettext("{name} drew a tile."),
  take: gettext("{name} took {tile}."),
  give_back: gettext("{name} gave {tile} back."),
  lay: gettext("{name} laid melds: {tiles}."),
  lay_pairs: gettext("{name} laid pairs: {tiles}."),
  lay_off: gettext("{name} laid off {tile}."),
  swap: gettext("{name} swapped {tile} for an okey."),
  undo: gettext("{name} took a tile back."),
  collect: gettext("{name} collected this turn's tiles."),
  discard: gettext("{name} threw {tile}."),
};

/** As told to the player for whom they were made. */
export const MOVES_FOR_YOU = {
  ...MOVES,
  give_back: gettext("{name} gave back the tile that you had taken ({tile})."),
  undo: gettext("{name} took back the tile that you had laid off."),
  collect: gettext("{name} collected the tiles that you had laid."),
};

/** @type {Record<string, string>} */
const SEAT_CHANGES = {
  away: gettext("A bot stands in for {name}."),
  back: gettext("{name} is back."),
  leave: gettext("A player left, and a bot covers the seat."),
  join: gettext("{name} sat down."),
};

/**
 * @param {any} event
 * @param {View} view After the event.
 * @returns {string} Empty for an event that is not worth a word.
 */
export function narrate({ kind, seat, action }, view) {
  if (kind === "deal") {
    const values = { hand: view.hand, tile: tileName(view.okey) };
    return format(gettext("Hand {hand} is dealt. The okey is {tile}."), values);
  }
  if (kind === "hand_end") return finishText(view, view.results[view.results.length - 1]);
  if (kind === "match_end") return gettext("The match is over");
  if (kind !== "move") return "";
  if (action.do === "draw" && action.tile)
    return tileSentence(gettext("You drew {tile}."), { tile: tileName(action.tile, view.okey) });
  return moveText(action, seatName(view, seat), view.okey);
}

/** @type {(action: import("../types.js").Action, name: string, okey: string, texts?: typeof MOVES) => string} */
export const moveText = (action, name, okey, texts = MOVES) =>
  tileSentence(texts[action.do], {
    name,
    tile: action.tile ? tileName(action.tile, okey) : "",
    tiles: (action.melds ?? action.pairs ?? []).map((group) => tilesName(group, okey)).join("; "),
  });

/**
 * What would otherwise be easy to miss: a foul, or a change of player.
 * @param {any} event
 * @param {View} view After the event.
 * @param {number | null} me
 */
export function news({ kind, seat, changes }, view, me) {
  if (kind in SEAT_CHANGES && seat !== me) {
    return format(SEAT_CHANGES[kind], { name: seatName(view, seat) });
  }
  if (kind !== "move") return "";
  const foul = changes.fouls?.[seat].at(-1);
  if (!foul) return "";
  const values = { name: seatName(view, seat), foul: FOULS[foul], cost: view.costs.foul };
  return format(gettext("{name} {foul}: {cost} penalty points."), values);
}
