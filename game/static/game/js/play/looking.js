/** Looking closely at an area or into a pocket. It makes no move, and the rack stays in use. */

import { format, gettext } from "../../../site/js/i18n.js";
import { seatName, tilesName } from "../words.js";

/** @typedef {import("./store.js").Store} Store */

/**
 * What is looked at. That ends with the hand.
 * @type {(store: Store) => {zone?: number, pocket?: number}}
 */
export const closeUpOf = ({ ui, view }) => (ui.closeUp?.hand === view.hand && ui.closeUp) || {};

/** @param {Store} store */
export const stopLooking = (store) => store.update({ closeUp: null });

/** @type {(store: Store, zone: number) => void} */
export const enlarge = (store, zone) => store.update({ closeUp: { zone, hand: store.view.hand } });

/** @type {(store: Store, seat: number) => string} */
export const pocketTitle = ({ view }, seat) =>
  format(gettext("Thrown by {name}"), { name: seatName(view, seat) });

/**
 * Opens a pocket, or closes it if it is open.
 * @type {(store: Store, seat: number) => void}
 */
export function lookInto(store, seat) {
  const { pockets, okey, hand } = store.view;
  if (closeUpOf(store).pocket === seat) return stopLooking(store);
  store.update({ closeUp: { pocket: seat, hand } });
  store.say(`${pocketTitle(store, seat)}: ${tilesName(pockets[seat], okey) || gettext("empty")}`);
}
