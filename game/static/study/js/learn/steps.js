/**
 * What the coach says and points at. It follows from the table as it is now, not from a list of
 * steps, so the learner may do things in any order, undo them, or muddle the rack.
 */

import { askForBest, play } from "../../../game/js/play/moves.js";
import { validGroups } from "../../../game/js/rack/tally.js";
import { tileName, tileSentence } from "../../../game/js/words.js";
import { format, gettext } from "../../../site/js/i18n.js";

/**
 * @typedef {import("../../../game/js/play/store.js").Store} Store
 * @typedef {import("./tutor.js").Action} Action
 * @typedef {object} Step
 * @property {string} name
 * @property {string} text
 * @property {string} [at] A selector for what to press, or to drag.
 * @property {string} [to] A selector for where to drag it.
 * @property {() => void} [act] Does the step for the learner.
 * @property {boolean} [isTalk] Nothing is to be done but to read on.
 * @typedef {{store: Store, answer: import("./tutor.js").Answer, seen: Set<string>}} Scene
 */

/** The rack is dealt with the first two of these side by side. */
export const FIRST_MELD = ["K10", "K11", "K12"];

const control = (/** @type {string} */ name) => `[data-control="${name}"]`;
const slotOf = (/** @type {string | undefined} */ tile) => `[data-holds="${tile}"]`;

/** @type {(scene: Scene) => Step} */
export function stepFor(scene) {
  const { store, answer } = scene;
  if (!answer.advice) return { name: "done", text: gettext("You have finished the hand!") };
  if (!store.session.isMyTurn) return watching(store);
  return (
    introduction(scene) ??
    arranging(scene) ??
    counting(scene) ??
    moving(store, answer.advice, answer.best.value)
  );
}

/** @type {(store: Store) => Step} */
function watching({ view }) {
  const text = view.openings[0]
    ? gettext("Your rack is much lighter! Watch the player opposite you now.")
    : gettext("Well done. Play passes to the right. Watch what the others put down and throw.");
  return { name: "watch", text };
}

/** @type {(scene: Scene) => Step | undefined} */
function introduction({ store, answer, seen }) {
  if (answer.played.length || meldedTiles(store)) return;
  const talks = [
    {
      name: "welcome",
      text: gettext(
        "Welcome, your tea is on its way! These 21 tiles are yours. The first to get rid of them all wins the hand.",
      ),
      at: ".rack-slots",
    },
    {
      name: "okey",
      text: gettext(
        "The indicator is the blue 1, so the blue 2 is this hand's okey: a wild tile that stands for any other.",
      ),
      at: ".middle",
    },
  ];
  const talk = talks.find(({ name }) => !seen.has(name));
  if (talk) return { ...talk, isTalk: true, act: () => seen.add(talk.name) };
  const after = store.rack.slots.findIndex((piece) => piece.startsWith(FIRST_MELD[1])) + 1;
  return {
    name: "arrange",
    text: gettext(
      "Three or more numbers in a row, in one colour, make a meld. Drag the black 12 next to the 10 and 11.",
    ),
    at: slotOf(FIRST_MELD[2]),
    to: `[data-slot="${after}"]`,
    act: () => store.rack.arrange([FIRST_MELD]),
  };
}

/** @param {Store} store */
const meldedTiles = ({ rack, view }) =>
  validGroups(rack.arrangement, view).flatMap(({ kind, tiles }) => (kind === "pair" ? [] : tiles))
    .length;

/** @type {(scene: Scene) => Step | undefined} */
function arranging({ store, answer }) {
  const { view } = store;
  const isFirstTurn = !view.melds.length && !view.taken;
  const melds = answer.advice?.melds ?? (isFirstTurn ? answer.best.melds : []);
  if (meldedTiles(store) >= melds.flat().length) return;
  const text = whyToSort(store, isFirstTurn);
  return { name: "sort", text, at: control("sort-melds"), act: () => store.rack.arrange(melds) };
}

/** @type {(store: Store, isFirstTurn: boolean) => string} */
function whyToSort(store, isFirstTurn) {
  const { rack, okey, phase } = store.view;
  if (rack.includes(okey)) {
    return gettext(
      "The okey is yours! Put it beside the green 4 and 5 to stand for the 6, or press Sort melds.",
    );
  }
  if (isFirstTurn && phase === "play") {
    return gettext(
      "One number in three colours is a meld too, and now you have three 3s. Drag them together, or press Sort melds.",
    );
  }
  if (isFirstTurn && meldedTiles(store)) {
    return gettext(
      "That is a meld, and its value shows under it! Now press Sort melds, and the rest fall into place.",
    );
  }
  return gettext(
    "Only melds that lie together, with a gap around them, can be laid. Arrange yours, or press Sort melds.",
  );
}

/** @type {(scene: Scene) => Step | undefined} */
function counting({ store, seen }) {
  const { view } = store;
  if (seen.has("count") || view.phase !== "play" || view.melds.length || view.taken) return;
  const text = gettext(
    "To open, your melds must add up to {need}. Are you there yet? Press Count.",
  );
  return {
    name: "count",
    text: format(text, { need: view.needs[0].melds }),
    at: control("count"),
    act: () => askForBest(store, "count"),
  };
}

/** @type {(store: Store, action: Action, best: number) => Step} */
function moving(store, action, best) {
  const { view } = store;
  const values = {
    tile: action.tile ? tileName(action.tile) : "",
    total: best + view.laid.melds,
    need: view.needs[0].melds,
    missing: view.needs[0].melds - best,
  };
  const meld = `[data-meld="${action.meld}"]`;
  const to = { lay_off: meld, swap: `${meld} .tile-okey` }[action.do] ?? control(action.do);
  const place = action.tile ? { at: slotOf(action.tile), to } : { at: to };
  const text = tileSentence(wordsFor(action.do, view), values);
  return { name: action.do, text, ...place, act: () => play(store, action) };
}

/** @type {(kind: string, view: Store["view"]) => string} */
function wordsFor(kind, { openings, rack }) {
  const isOpen = !!openings[0];
  switch (kind) {
    case "draw":
      return isOpen
        ? gettext("Your turn again. The tile on your left is no use, so draw from the stock.")
        : gettext("Every turn begins with a new tile. Tap the stock to draw one.");
    case "take":
      return gettext(
        "A green 13 on your left, and you hold two 13s! You may take a thrown tile if you play it at once. Tap it.",
      );
    case "give_back":
      return gettext(
        "A tile from the left must be played at once, and this one cannot be. No harm done: press Give back.",
      );
    case "lay":
      return isOpen
        ? gettext("Once you have opened, any meld may go down, however small. Press Lay melds.")
        : gettext("{total} points: more than {need}! Press Lay melds to open.");
    case "lay_off":
      return gettext(
        "Now that you are open, you can add to anyone's melds. A green mark shows what fits. Drag the {tile} there.",
      );
    case "swap":
      return gettext(
        "What luck! The gilded okey on the table stands for the {tile}. Drag yours onto it, and the okey is yours.",
      );
    case "discard":
      if (rack.length === 1) return gettext("One tile left. Throw it, and you have finished!");
      return isOpen
        ? gettext(
            "Keep the green 4 and 5, which may yet make a meld. End your turn by throwing the {tile}.",
          )
        : gettext(
            "{total}: still {missing} short. A turn ends with a discard, so drag the useless {tile} to the pocket on your right.",
          );
    default:
      return gettext("Press the button that I am pointing at.");
  }
}
