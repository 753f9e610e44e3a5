/** What was played for the player and what it cost: in a line, and move by move. */

import { format, gettext, ngettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { chargeSentence } from "../charges.js";
import { MOVES_FOR_YOU, moveText } from "../feel/narration.js";
import { request } from "../play/moves.js";
import { FOULS, finishText, openingText, signed } from "../words.js";
import { classes, closer, control, icon } from "./parts.js";

/**
 * @typedef {import("./parts.js").Props} Props
 * @typedef {import("../types.js").Missed} Missed
 */

/** @param {Props} props */
export function MissedLine({ store }) {
  const { missed, seq, seat } = store.session;
  const label = gettext("See each move");
  const onClick = () => store.update({ dialog: { kind: "missed" } });
  return h(
    "p",
    { class: "table-notice", "data-tone": "missed" },
    h("span", null, summary(missed, seat)),
    control(
      "missed",
      { class: "tool-button", "aria-label": label, title: label, onClick },
      icon("list"),
    ),
    closer("dismiss", () => request(store, "dismiss", { seq })),
  );
}

/** @type {(missed: Missed[], me: number | null) => string} */
function summary(missed, me) {
  const moves = missed.filter(({ kind }) => kind === "move");
  const fouls = Object.keys(FOULS).map((foul) => {
    const cost = moves.reduce((sum, move) => sum + (move.foul === foul ? (move.cost ?? 0) : 0), 0);
    return cost > 0 && format(FOUL_COSTS[foul], { cost });
  });
  const own = missed.flatMap(({ charges }) => charges ?? []).filter(({ seat }) => seat === me);
  const charges = [gettext("Charges: {cost}."), gettext("Bonus: {cost}.")].map((text, isBonus) => {
    const alike = own.filter(({ amount }) => amount < 0 === !!isBonus);
    const cost = alike.reduce((sum, { amount }) => sum + amount, 0);
    return cost && format(text, { cost: signed(cost) });
  });
  const opening = moves.findLast((move) => move.opening)?.opening;
  const scores = missed.flatMap(({ score }) => score ?? []);
  const ended = ngettext(
    "{count} hand ended, scoring you {score}.",
    "{count} hands ended, scoring you {score}.",
    scores.length,
  );
  return [
    moves.length > 0 ? turnsText(moves) : gettext("While you were away:"),
    ...fouls,
    ...charges,
    opening && format(gettext("Opened: {opening}."), { opening: openingText(opening) }),
    scores.length > 0 &&
      format(ended, { count: scores.length, score: signed(scores.reduce((a, b) => a + b)) }),
    missed.some(({ kind }) => kind === "match_end") && `${gettext("The match is over")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {Record<string, string>} */
const FOUL_COSTS = {
  collect: gettext("Tiles collected: {cost} penalty points."),
  okey: gettext("Okey thrown: {cost} penalty points."),
  playable: gettext("Playable tile thrown: {cost} penalty points."),
};

/** @param {Missed[]} moves */
function turnsText(moves) {
  const count = moves.filter(({ action }) => action?.do === "discard").length;
  if (!count) return gettext("A bot began your turn.");
  const text = moves.every(({ by }) => by === "clock")
    ? ngettext(
        "Time ran out: {count} turn was played for you.",
        "Time ran out: {count} turns were played for you.",
        count,
      )
    : ngettext("A bot played {count} turn for you.", "A bot played {count} turns for you.", count);
  return format(text, { count });
}

/** @param {Props} props */
export function MissedList({ store }) {
  const { missed } = store.session;
  return [...new Set(missed.map(({ hand }) => hand))].map((hand) =>
    h(
      "section",
      { key: hand, class: "missed" },
      h("h3", null, format(gettext("Hand {hand}/{hands}"), { hand, hands: store.view.hands })),
      h(
        "ol",
        null,
        missed.filter((item) => item.hand === hand).map((item) => row(store.view, item)),
      ),
    ),
  );
}

/** @type {(view: import("../types.js").View, item: Missed) => import("preact").ComponentChild} */
function row(view, { seq, hand, kind, by, action, foul, cost, opening, score, charges }) {
  const result = view.results[hand - 1];
  const name = by === "clock" ? gettext("The clock") : gettext("The bot");
  /** @type {(look: string, text: string) => import("preact").ComponentChild} */
  const tag = (look, text) => h("span", { class: classes("tag", look) }, text);
  return h(
    "li",
    { key: seq },
    action && moveText(action, name, (result ?? view).okey, MOVES_FOR_YOU),
    kind === "hand_end" && `${finishText(view, result)}.`,
    kind === "match_end" && `${gettext("The match is over")}.`,
    foul && tag("is-foul", `+${cost} (${FOULS[foul]})`),
    opening &&
      tag("is-opening", format(gettext("Opened: {opening}."), { opening: openingText(opening) })),
    score !== undefined &&
      tag("", format(gettext("Your score: {score}"), { score: signed(score) })),
    charges?.map((charge) => h("p", { class: "charge" }, chargeSentence(view, charge, result))),
  );
}
