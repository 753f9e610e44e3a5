/** Tiles, seats and sums in a player's words. */

import { format, gettext, ngettext } from "../../site/js/i18n.js";
import { FAKE, HIDDEN, tileOf } from "./tiles.js";

/** @typedef {import("./types.js").View} View */

/** @type {Record<string, string>} */
const COLOUR_NAMES = {
  R: gettext("red {number}"),
  B: gettext("blue {number}"),
  G: gettext("green {number}"),
  K: gettext("black {number}"),
};

/**
 * @param {string} tile
 * @param {string} [okey] If given, the okey is called so.
 */
export function tileName(tile, okey) {
  if (tile === FAKE) return gettext("fake okey");
  if (tile === HIDDEN) return gettext("face-down tile");
  const name = format(COLOUR_NAMES[tile[0]], { number: tile.slice(1) });
  return tile === okey ? `okey (${name})` : name;
}

/** A Turkish suffix follows the sound of the number, from "bir" to "on üç". */
const ACCUSATIVES = "i yi ü ü i yı yi i u u i yi ü".split(" ");

/**
 * Fills a message as `format` does, with the suffixed forms of `tile` too: see docs/glossary.md.
 * @param {string} message
 * @param {{tile: string} & Record<string, string | number>} values `tile` is a tile's name.
 */
export function tileSentence(message, values) {
  /** @param {(accusative: string) => string} ending */
  const form = (ending) =>
    values.tile.replace(/okey|\d+/, (word) =>
      word === "okey" ? word + ending("i") : `${word}'${ending(ACCUSATIVES[Number(word) - 1])}`,
    );
  const text = format(message, {
    ...values,
    tile_i: form((ending) => ending),
    tile_e: form((ending) => ending.replace(/[iü]/, "e").replace(/[ıu]/, "a")),
    tile_in: form((ending) => `${ending.replace("y", "n")}n`),
  });
  // No tile's name begins with an i, which `toUpperCase` would get wrong in Turkish.
  return message.startsWith("{tile") ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** @type {(tiles: string[], okey?: string) => string} */
export const tilesName = (tiles, okey) => tiles.map((tile) => tileName(tile, okey)).join(", ");

/** @param {string[]} pieces */
export const piecesName = (pieces) => tilesName(pieces.map(tileOf));

/** @type {(view: View, seat: number) => string} */
export const seatName = (view, seat) => view.seats[seat].name ?? botName(seat);

/** @param {number} seat */
const botName = (seat) => format(gettext("Bot {number}"), { number: seat + 1 });

/**
 * Who held the seat when a hand ended. Someone else may hold it now.
 * @type {(view: View, result: import("./types.js").Result, seat: number) => string}
 */
export function scorerName(view, result, seat) {
  const names = view.sheet_names[view.results.indexOf(result)];
  return names ? (names[seat] ?? botName(seat)) : seatName(view, seat);
}

/** @param {number} count */
export const pairsText = (count) =>
  format(ngettext("{count} pair", "{count} pairs", count), { count });

/** @param {{kind: string, size: number}} opening */
export const openingText = ({ kind, size }) =>
  kind === "pairs" ? pairsText(size) : format(gettext("Melds {total}"), { total: size });

/** @param {number} number With a true minus sign. */
export const figure = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : figure(number));

/**
 * The book's short count: a third of the total, and the remainder.
 * @param {number} total
 */
export function shortCount(total) {
  const [thirds, rest] = [Math.floor(total / 3), total % 3];
  return rest ? format(gettext("{thirds} and {rest}"), { thirds, rest }) : String(thirds);
}

/**
 * How a hand ended, and what follows from that if anything does.
 * @param {View} view
 * @param {import("./types.js").Result} result
 * @returns {[string, string?]}
 */
export function finishLines(view, result) {
  const { finish } = result;
  if (result.void)
    return [
      gettext("The hand is void"),
      gettext("all four opened with pairs, so one more is played"),
    ];
  if (!finish) return [gettext("The stock ran out, and nobody finished")];
  const ways = [
    finish.from_hand && gettext("from hand"),
    finish.with_pairs && gettext("with pairs"),
    finish.with_okey && gettext("by throwing the okey"),
  ].filter(Boolean);
  const name = scorerName(view, result, finish.seat);
  if (!ways.length) return [format(gettext("{name} finished"), { name })];
  return [
    format(gettext("{name} finished {ways}"), { name, ways: ways.join(", ") }),
    format(gettext("penalties ×{multiplier}"), { multiplier: finish.multiplier }),
  ];
}

/** @type {(view: View, result: import("./types.js").Result) => string} */
export const finishText = (view, result) => finishLines(view, result).join(": ");

/** @type {Record<string, string>} */
const ROLES = {
  finisher: gettext("Finished"),
  partner: gettext("Partner finished"),
  unopened: gettext("Did not open"),
  melds: gettext("Left on the rack"),
  pairs: gettext("Left after pairs"),
  void: gettext("Void"),
};

/** @type {Record<string, string>} */
export const FOULS = {
  collect: gettext("collected"),
  okey: gettext("threw an okey"),
  playable: gettext("threw a playable tile"),
};

/**
 * Such as "Left on the rack: 34 × 2 + 101 (threw an okey)".
 * @param {import("./types.js").Penalty} penalty
 * @param {(charge: import("./types.js").Charge) => string} [labelOf]
 */
export function arithmetic(
  { role, base, factor, fouls, total, charges = [] },
  labelOf = ({ rule }) => rule,
) {
  const charged = charges.reduce((sum, { amount }) => sum + amount, 0);
  // From the result itself, which may be older than today's rules.
  const cost = (total - base * factor - charged) / fouls.length;
  const terms = [...new Set(fouls)].map((foul) => {
    const times = fouls.filter((other) => other === foul).length;
    return ` + ${times > 1 ? `${times} × ` : ""}${cost} (${FOULS[foul]})`;
  });
  for (const charge of charges)
    terms.push(` ${charge.amount < 0 ? "−" : "+"} ${Math.abs(charge.amount)} (${labelOf(charge)})`);
  return `${ROLES[role]}: ${figure(base)}${factor > 1 ? ` × ${factor}` : ""}${terms.join("")}`;
}
