/**
 * The player's moves, however they were asked for. A move that is not legal is sent all the same,
 * since the server's refusal names the rule.
 */

import { format, gettext } from "../../../site/js/i18n.js";
import { readGroup } from "../rack/reading.js";
import { keepingADiscard, tally, validGroups } from "../rack/tally.js";
import { recall, remember } from "../storage.js";
import { HIDDEN, tileOf } from "../tiles.js";
import { layingRisks, risksOf } from "./risks.js";

/**
 * @typedef {import("./store.js").Store} Store
 * @typedef {import("../types.js").Action} Action
 * @typedef {import("../rack/arrangement.js").Intent} Intent
 * @typedef {import("./risks.js").Risk} Risk
 */

/** @type {Record<string, string>} The answer that makes a move in spite of its risks. */
const ANYWAY = {
  take: gettext("Take it anyway"),
  give_back: gettext("Give it back anyway"),
  lay: gettext("Lay them anyway"),
  lay_pairs: gettext("Lay them anyway"),
  lay_off: gettext("Lay off anyway"),
  discard: gettext("Throw it anyway"),
};

/** @param {Store} store */
function sayOffline(store) {
  const offline = gettext("There is no connection. Try again shortly.");
  store.notify(
    store.session.isParked ? gettext("Nothing can be played until the match goes on.") : offline,
  );
}

/**
 * Sends a message that is not a move. False if there is no connection.
 * @param {Store} store
 * @param {string} kind
 * @param {object} [fields]
 */
export function request(store, kind, fields = {}) {
  const isSent = store.connection.send({ do: kind, ...fields });
  if (!isSent) sayOffline(store);
  return isSent;
}

/** @type {(store: Store, action: Action) => boolean} False if it is sure to be refused. */
function mayBeLegal({ session, view }, action) {
  const groups = action.melds ?? action.pairs ?? [];
  return session.mayAllow(action.do) && groups.every((tiles) => readGroup(tiles, view));
}

/**
 * Acts at once, or after one question about all the risks. An unaided table asks nothing.
 * @type {(store: Store, risks: Risk[], yes: string, act: () => void) => void}
 */
export function warn(store, risks, yes, act) {
  const keyOf = (/** @type {string} */ lesson) => `match:${store.options.code}:knows:${lesson}`;
  const asked = risks.filter(({ lesson }) => !lesson || !recall(keyOf(lesson)));
  if (!asked.length || !store.isAided) return act();
  store.ask({
    title: asked[0].title,
    text: asked.map(({ text }) => text).join(" "),
    yes,
    act() {
      for (const { lesson } of asked) if (lesson) remember(keyOf(lesson), true);
      act();
    },
    isMove: true,
  });
}

/**
 * Makes a move, asking first if it is a foul or invites a charge.
 * @param {Store} store
 * @param {Action} action
 * @param {Intent} [intent]
 * @param {Risk[]} [risks] Those that are asked about even with the warnings off.
 */
export function play(store, action, intent = {}, risks = []) {
  if (action.tile === HIDDEN) return;
  const { view, rack, settings } = store;
  const isLegal = mayBeLegal(store, action);
  const warns = isLegal && settings.foulWarning;
  // The hint knows of a use for the tile, though the rack as it lies may show none.
  const isAdvised = action.do === "take" && store.ui.hint?.do === "take";
  const all = [
    ...(isLegal ? risks : []),
    ...(warns && !isAdvised ? risksOf(view, action, rack.arrangement) : []),
  ];
  warn(store, all, ANYWAY[action.do], () => playAll(store, [action], intent));
  const cost = view.costs.give_back_penalty;
  if (action.do === "take" && cost && warns && store.isAided && store.view.taken)
    store.notify(format(gettext("Giving the tile back costs {cost}."), { cost }), "news");
}

/**
 * Shows the moves at once. Each is sent when the one before is accepted.
 * @type {(store: Store, actions: Action[], intent: Intent) => void}
 */
export function playAll(store, actions, intent) {
  const wasDragged = !!store.ui.drag;
  const legal = actions.filter((action) => mayBeLegal(store, action));
  for (const action of actions) {
    if (!store.session.queue(action)) return;
    store.refresh({ held: [], isMarked: false, drag: null, hint: null, notice: null }, intent);
  }
  for (const action of legal) store.onOwnMove(action, wasDragged);
  if (store.session.flush()) return;
  store.refresh();
  sayOffline(store);
}

/**
 * A lay-off or a swap. A freed okey takes the place of the tile that freed it.
 * @type {(store: Store, action: Action, piece: string) => void}
 */
export function playOnMeld(store, action, piece) {
  play(store, action, { leaving: [piece], into: store.rack.slots.indexOf(piece) });
}

/** @type {(store: Store, piece?: string) => void} */
export function giveBack(store, piece = store.rack.arrangement.fresh) {
  play(store, { do: "give_back" }, { leaving: [piece] });
}

/** @type {(store: Store, piece: string) => void} */
export function discard(store, piece) {
  play(store, { do: "discard", tile: tileOf(piece) }, { leaving: [piece] });
}

/** @param {Store} store */
export function collect(store) {
  const act = () => play(store, { do: "collect" });
  if (!store.session.mayAllow("collect")) return act();
  const cost = store.view.costs.foul;
  const text = gettext("All that you put down in this turn returns to your rack. It costs {cost}.");
  store.ask({
    title: gettext("Collect your tiles?"),
    text: format(text, { cost }),
    yes: format(gettext("Collect for {cost}"), { cost }),
    act,
    isMove: true,
  });
}

/**
 * Lays every valid group of one kind on the rack.
 * @type {(store: Store, kind: "melds" | "pairs") => void}
 */
export function layAll(store, kind) {
  const groups = groupsOfKind(store, kind);
  const kept = keepingADiscard(groups, store.view);
  const chosen = (kept.length ? kept : groups).map((group) => group.pieces);
  if (chosen.length) return lay(store, kind, chosen);
  if (!store.session.mayAllow(kind === "melds" ? "lay" : "lay_pairs")) {
    return lay(store, kind, [store.rack.slots.filter(Boolean).slice(0, 1)]);
  }
  store.notify(
    kind === "melds"
      ? gettext("Your rack shows no meld. Put a meld's tiles side by side, with a gap around them.")
      : gettext(
          "Your rack shows no pair. Put a pair's tiles side by side, with a gap around them.",
        ),
  );
}

/** @type {(store: Store, pieces: string[]) => void} */
export function layGroup(store, pieces) {
  lay(store, pieces.length === 2 ? "pairs" : "melds", [pieces]);
}

/** @type {(store: Store, kind: "melds" | "pairs") => import("../rack/tally.js").ValidGroup[]} */
function groupsOfKind({ rack, view }, kind) {
  const groups = validGroups(rack.arrangement, view);
  return groups.filter((group) => (group.kind === "pair") === (kind === "pairs"));
}

/** @type {(store: Store, kind: "melds" | "pairs", groups: string[][]) => void} */
function lay(store, kind, groups) {
  const { view } = store;
  const tiles = groups.map((pieces) => pieces.map(tileOf));
  const action = { do: kind === "melds" ? "lay" : "lay_pairs", [kind]: tiles };
  const all = keepingADiscard(groupsOfKind(store, kind), view);
  play(store, action, { leaving: groups.flat() }, layingRisks(view, kind, all));
}

/**
 * Asks the server for the rack's best arrangement: to lay the rack out so, or only to count it.
 * An unaided table counts the rack as it lies.
 * @type {(store: Store, purpose: "melds" | "pairs" | "count") => void}
 */
export function askForBest(store, purpose) {
  if (!store.isAided) return store.update({ dialog: { kind: "count", best: asItLies(store) } });
  store.update({ asked: purpose, held: [], isMarked: false });
  request(store, "arrange");
}

/** @type {(store: Store) => import("./store.js").Best} */
function asItLies(store) {
  const [melds, pairs] = [groupsOfKind(store, "melds"), groupsOfKind(store, "pairs")];
  const tilesOf = (/** @type {typeof melds} */ groups) => groups.map(({ tiles }) => tiles);
  return { value: tally(melds).melds, melds: tilesOf(melds), pairs: tilesOf(pairs) };
}
