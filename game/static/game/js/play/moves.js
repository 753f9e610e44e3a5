/**
 * The player's moves, however they were asked for. A move that is not legal is sent all the same,
 * since the server's refusal names the rule.
 */

import { format, gettext } from "../../../site/js/i18n.js";
import { readGroup } from "../rack/reading.js";
import { keepingADiscard, tally, validGroups } from "../rack/tally.js";
import { HIDDEN, tileOf } from "../tiles.js";
import { tileName } from "../words.js";

/**
 * @typedef {import("./store.js").Store} Store
 * @typedef {import("../types.js").Action} Action
 */

/** @param {Store} store */
function sayOffline(store) {
  const offline = gettext("There is no connection. Try again shortly.");
  store.notify(
    store.session.isParked ? gettext("Nothing can be played until the match goes on.") : offline,
  );
}

/**
 * Sends a message that is not a move.
 * @param {Store} store
 * @param {string} kind
 * @param {object} [fields]
 */
export function request(store, kind, fields = {}) {
  if (!store.connection.send({ do: kind, ...fields })) sayOffline(store);
}

/** @type {(store: Store, action: Action) => boolean} False if it is sure to be refused. */
function mayBeLegal({ session, view }, action) {
  const groups = action.melds ?? action.pairs ?? [];
  return session.mayAllow(action.do) && groups.every((tiles) => readGroup(tiles, view));
}

/**
 * @param {Store} store
 * @param {Action} action
 * @param {import("../rack/arrangement.js").Intent} [intent]
 */
export function play(store, action, intent = {}) {
  const isLegal = mayBeLegal(store, action);
  const wasDragged = !!store.ui.drag;
  if (action.tile === HIDDEN || !store.session.queue(action)) return;
  store.refresh({ held: [], isMarked: false, drag: null, hint: null, notice: null }, intent);
  if (isLegal) store.onOwnMove(action, wasDragged);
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
  const { view, session, settings } = store;
  const tile = tileOf(piece);
  const act = () => play(store, { do: "discard", tile }, { leaving: [piece] });
  const isFoul = view.rack.length > 1 && (tile === view.okey || view.playable.includes(tile));
  if (!(isFoul && settings.foulWarning && session.mayAllow("discard"))) return act();
  const text =
    tile === view.okey
      ? gettext("This tile is the okey. Throwing it costs {cost}.")
      : gettext("This tile ({tile}) can be played on the table. Throwing it costs {cost}.");
  store.ask({
    title: gettext("That is a foul"),
    text: format(text, { tile: tileName(tile), cost: view.costs.foul }),
    yes: gettext("Throw it anyway"),
    act,
    isMove: true,
  });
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
  const { view, bottom } = store;
  const tiles = groups.map((pieces) => pieces.map(tileOf));
  const action = { do: kind === "melds" ? "lay" : "lay_pairs", [kind]: tiles };
  const act = () => play(store, action, { leaving: groups.flat() });

  // Tiles that fall short of an opening can only be collected, which is a foul. So that asks first.
  const all = keepingADiscard(groupsOfKind(store, kind), view);
  const have = view.laid[kind] + tally(all)[kind];
  const missing = view.needs[bottom][kind] - have;
  const isFromHand =
    kind === "melds" && all.flatMap((g) => g.pieces).length === view.rack.length - 1;
  const isCommitted = view.openings[bottom] || view.laid[kind] || isFromHand;
  if (!mayBeLegal(store, action)) return act();
  if (missing <= 0 || isCommitted) return mindTakenTile(store, all, act);
  const text =
    kind === "melds"
      ? gettext("Your melds make {have}, which is {missing} short.")
      : gettext("Pairs on your rack: {have}, which is {missing} short.");
  const risk = gettext("If you cannot open, collecting the tiles costs {cost}.");
  store.ask({
    title: gettext("Not enough to open"),
    text: format(`${text} ${risk}`, { have, missing, cost: view.costs.foul }),
    yes: gettext("Lay them anyway"),
    act,
    isMove: true,
  });
}

/**
 * Once anything is laid, a taken tile cannot be given back. If it has no place, that asks first.
 * @type {(store: Store, groups: import("../rack/tally.js").ValidGroup[], act: () => void) => void}
 */
function mindTakenTile(store, groups, act) {
  const { taken, legal, playable, okey, costs } = store.view;
  if (!taken || !legal.includes("give_back")) return act();
  const placeable = [okey, ...playable, ...groups.flatMap(({ pieces }) => pieces.map(tileOf))];
  if (placeable.includes(taken)) return act();
  const text = gettext(
    "It must go on the table in this turn. If it cannot, collecting costs {cost}.",
  );
  store.ask({
    title: gettext("The tile you took is left out"),
    text: format(text, { cost: costs.foul }),
    yes: gettext("Lay them anyway"),
    act,
    isMove: true,
  });
}

/**
 * Asks the server for the rack's best arrangement: to lay the rack out so, or only to count it.
 * @type {(store: Store, purpose: "melds" | "pairs" | "count") => void}
 */
export function askForBest(store, purpose) {
  store.update({ asked: purpose, held: [], isMarked: false });
  request(store, "arrange");
}
