/** What the groups on a rack add up to, and which of them go to the table. Pure. */

import { tileOf } from "../tiles.js";
import { readGroup } from "./reading.js";
import { groupsOf } from "./slots.js";

/**
 * @typedef {import("./reading.js").Wilds} Wilds
 * @typedef {import("./slots.js").Group & import("./reading.js").Reading} ValidGroup
 */

/**
 * @param {{slots: string[], columns: number}} rack
 * @param {Wilds} wilds
 * @returns {ValidGroup[]}
 */
export function validGroups({ slots, columns }, wilds) {
  return groupsOf(slots, columns).flatMap((group) => {
    const reading = readGroup(group.pieces.map(tileOf), wilds);
    return reading ? [{ ...group, ...reading }] : [];
  });
}

/**
 * @param {{kind: string, value: number}[]} groups
 * @returns {import("../types.js").Count}
 */
export function tally(groups) {
  return {
    melds: groups.reduce((sum, group) => sum + group.value, 0),
    pairs: groups.filter((group) => group.kind === "pair").length,
  };
}

/**
 * The size that earns a seat the bonus, once it has enough to open and until that turn ends.
 * @type {(view: import("../types.js").View, seat: number, kind: "melds" | "pairs", have: number) => number | undefined}
 */
export function bonusGoal({ big_opening, openings, needs, laid, turn }, seat, kind, have) {
  const opening = openings[seat];
  const isOpening = turn === seat && opening?.kind === kind && opening.size === laid[kind];
  return (opening ? isOpening : have >= needs[seat][kind]) ? big_opening?.[kind] : undefined;
}

/**
 * The groups to lay so that a tile stays for the discard: all of them, or else the most points
 * that are left after holding back one tile or one group. The taken tile must still go down.
 * @param {ValidGroup[]} groups
 * @param {Wilds & {rack: string[], taken: string | null}} view
 * @returns {ValidGroup[]}
 */
export function keepingADiscard(groups, view) {
  if (groups.flatMap((group) => group.pieces).length < view.rack.length) return groups;
  const choices = groups.flatMap((group) => {
    const others = groups.filter((other) => other !== group);
    const trimmed = group.pieces.flatMap((kept) => {
      const pieces = group.pieces.filter((piece) => piece !== kept);
      const reading = pieces.length > 2 && readGroup(pieces.map(tileOf), view);
      return reading ? [[...others, { ...group, ...reading, pieces }]] : [];
    });
    return [...trimmed, others];
  });
  const worth = (/** @type {ValidGroup[]} */ choice) => {
    const tiles = choice.flatMap((group) => group.tiles);
    const usesTaken = tiles.includes(view.taken ?? "");
    return Number(usesTaken) * 1e6 + tiles.length * 1e3 + tally(choice).melds;
  };
  return choices.reduce((best, choice) => (worth(choice) > worth(best) ? choice : best), []);
}
