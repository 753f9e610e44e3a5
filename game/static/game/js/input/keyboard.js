/** Playing by keyboard. Tab and Enter reach everything; these keys are the quick way. */

import { gettext } from "../../../site/js/i18n.js";
import { EMPTY_HANDED, markGroup, putInSlot, putOnTable, turnOver } from "../play/handling.js";
import { closeUpOf, stopLooking } from "../play/looking.js";
import { discard } from "../play/moves.js";

/** @typedef {import("../play/store.js").Store} Store */

const CHOICES = "[data-target], [role=menuitem]";

/** @type {Record<string, string>} The key of each control that has one. */
export const CONTROL_KEYS = {
  draw: "d",
  take: "a",
  "sort-melds": "s",
  "sort-pairs": "c",
  lay: "m",
  lay_pairs: "p",
  lay_off_all: "l",
  count: "h",
  give_back: "b",
  undo: "z",
  sheet: "y",
};

/** @type {Record<string, (store: Store, slot: number, root: HTMLElement) => void>} */
const TILE_KEYS = {
  x: (store, slot) => discard(store, store.rack.slots[slot]),
  g: markGroup,
  f: turnOver,
  t(store, slot, root) {
    if (!store.ui.held.length) store.update({ held: [store.rack.slots[slot]] });
    // What is looked at may hide the tile's places.
    const isSeen = closeUpOf(store).zone !== undefined && root.querySelector("[data-target]");
    if (!isSeen) stopLooking(store);
    const target = root.querySelector("[data-target]");
    if (target instanceof HTMLElement) target.focus();
    else putOnTable(store, store.ui.held);
  },
};

/** What each key does, for the settings. */
export const keyHelp = (isAided = true) => [
  ["← → ↑ ↓", gettext("go along the rack; with Shift, carry the tile")],
  ["Enter", gettext("pick a tile up, or put it down")],
  ["D, A", gettext("draw from the stock, take from the left")],
  ["X", gettext("throw the tile")],
  ["T", gettext("go to the tile's places on the table")],
  ["G, F", gettext("select the whole group, turn an okey over")],
  ...(isAided
    ? [
        ["S, C", `${gettext("Sort melds")}, ${gettext("Sort pairs")}`],
        ["L", gettext("Lay off")],
      ]
    : []),
  ["M, P", `${gettext("Lay melds")}, ${gettext("Lay pairs")}`],
  ["B, Z", `${gettext("Give back")}, ${gettext("Undo")}`],
  ["H, Y", `${gettext("Count")}, ${gettext("Score sheet")}`],
];

/**
 * @param {HTMLElement} root
 * @param {Store} store
 */
export function watchKeyboard(root, store) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { target, key } = event;
    if (!(target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    const isOurs = target === document.body || root.contains(target);
    if (!isOurs || target.closest("dialog, input, textarea, select")) return;
    const isLooking = root.querySelector(".is-close-up, .thrown");
    if (key === "Escape" && isLooking && !store.ui.held.length) return stopLooking(store);
    if (!store.canPlay) return;
    if (key === "Escape") {
      store.update(EMPTY_HANDED);
      focusCursor(root, store);
    } else if (navigate(root, store, target, event) || (!event.repeat && act(root, store, key))) {
      event.preventDefault();
    }
  }
  addEventListener("keydown", onKey, { signal: store.options.signal });
}

/** @type {(root: ParentNode, store: Store) => void} */
export function focusCursor(root, store) {
  const slot = root.querySelector(`[data-slot="${store.ui.cursor}"]`);
  if (slot instanceof HTMLElement) slot.focus();
}

/** @type {(root: HTMLElement, store: Store, key: string) => boolean} */
function act(root, store, key) {
  const letter = key.toLowerCase();
  const name = Object.keys(CONTROL_KEYS).find((control) => CONTROL_KEYS[control] === letter);
  const control = root.querySelector(`[data-control="${name}"]`);
  const { held, cursor } = store.ui;
  const slot = held.length === 1 ? store.rack.slots.indexOf(held[0]) : cursor;
  if (control instanceof HTMLElement) control.click();
  else if (letter in TILE_KEYS && store.rack.slots[slot]) TILE_KEYS[letter](store, slot, root);
  else return false;
  return true;
}

/** @type {(root: HTMLElement, store: Store, target: HTMLElement, event: KeyboardEvent) => boolean} */
function navigate(root, store, target, { key, shiftKey }) {
  const { slots, columns } = store.rack.arrangement;
  const { cursor } = store.ui;
  const column = cursor % columns;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const step = Object.entries({ ...steps, Home: -column, End: columns - 1 - column }).find(
    ([name]) => name === key,
  )?.[1];
  if (step === undefined) return false;
  if (target.matches(CHOICES)) {
    const choices = [...(target.parentElement?.querySelectorAll(CHOICES) ?? [])];
    const next = choices.at((choices.indexOf(target) + Math.sign(step)) % choices.length);
    if (next instanceof HTMLElement) next.focus();
    return true;
  }
  const slot = target.dataset.slot ? (cursor + step + slots.length) % slots.length : cursor;
  if (shiftKey && slots[cursor]) putInSlot(store, [slots[cursor]], slot);
  else store.update({ cursor: slot });
  focusCursor(root, store);
  return true;
}
