/** The house rules' charges and bonus in a player's words, for every part of the page. */

import { gettext } from "../../site/js/i18n.js";
import { arithmetic, scorerName, seatName, tileName, tileSentence } from "./words.js";

/**
 * @typedef {import("./types.js").Charge} Charge
 * @typedef {import("./types.js").View} View
 * @typedef {(view: View, charge: Charge, result?: import("./types.js").Result) => string} Wording
 *   With the `result` of an ended hand, the names and the okey are those of that hand.
 */

/** @type {Record<string, {label: string, sentence: string, own: string}>} */
const WORDS = {
  taken_tile_penalty: {
    label: gettext("{by} opened with the {tile}"),
    sentence: gettext("{name} pays {amount}: {by} opened with the {tile} that they threw."),
    own: gettext("You pay {amount}: {by} opened with the {tile} that you threw."),
  },
  give_back_penalty: {
    label: gettext("gave back the {tile}"),
    sentence: gettext("{name} pays {amount} for giving back the {tile}."),
    own: gettext("You pay {amount} for giving back the {tile}."),
  },
  okey_swap_penalty: {
    label: gettext("lost the okey to {by}"),
    sentence: gettext("{name} pays {amount}: {by} swapped out their okey."),
    own: gettext("You pay {amount}: {by} swapped out your okey."),
  },
  big_opening_bonus: {
    label: gettext("big opening bonus"),
    sentence: gettext("{name} opened big: {amount} comes off their score."),
    own: gettext("You opened big: {amount} comes off your score."),
  },
};

/** @type {(form: "label" | "sentence" | "own") => Wording} */
const wording =
  (form) =>
  (view, { seat, rule, amount, by, tile }, result) => {
    const nameOf = (/** @type {number} */ one) =>
      result ? scorerName(view, result, one) : seatName(view, one);
    return tileSentence(WORDS[rule][form], {
      name: nameOf(seat),
      by: nameOf(by),
      amount: Math.abs(amount),
      tile: tile ? tileName(tile, (result ?? view).okey) : "",
    });
  };

/** What stands beside the payer's amount, such as "Ayşe opened with the red 7". */
const chargeLabel = wording("label");

/** Such as "Ali pays 70: Ayşe opened with the red 7 that they threw." */
export const chargeSentence = wording("sentence");

/** The same, said to its payer. */
export const ownChargeSentence = wording("own");

/**
 * A seat's arithmetic in an ended hand, with each charge named.
 * @type {(view: View, result: import("./types.js").Result, seat: number) => string}
 */
export const workings = (view, result, seat) =>
  arithmetic(result.penalties[seat], (charge) => chargeLabel(view, charge, result));

/** @type {(view: View, seat: number) => number} The net of a seat's charges and bonus in this hand. */
export const chargedTo = ({ charges }, seat) =>
  charges.reduce((sum, charge) => sum + (charge.seat === seat ? charge.amount : 0), 0);
