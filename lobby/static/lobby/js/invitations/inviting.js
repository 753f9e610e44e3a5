/** Inviting someone at one tap, which holds a seat for them. */

import { ApiError, api } from "../../../site/js/api.js";
import { format } from "../../../site/js/i18n.js";
import { words } from "../friends/lists.js";

/** @typedef {import("../types.js").Card} Card */

// The invitation itself may still be welcome.
const HOLD_REFUSALS = ["too_many_holds", "seat_taken", "seat_held"];

/** Each waits for the one before, or two quick taps would ask for the same seat. */
let queue = Promise.resolve("");

/**
 * Resolves to what the sender is to be told. Rejects with an ApiError.
 * @param {string} code Of the table at which the player waits.
 * @param {string} username
 */
export function invite(code, username) {
  const sent = queue.then(() => send(code, username));
  queue = sent.catch(() => "");
  return sent;
}

/** @type {(code: string, username: string) => Promise<string>} */
async function send(code, username) {
  const path = `/api/tables/${code}/`;
  const [card, own] = await Promise.all([api(path), api("/api/seat/")]);
  const seat = seatToHold(card, own.seat, username);
  const invited = await api(`${path}invite/`, { username, seat }).catch((error) => {
    if (!(error instanceof ApiError && HOLD_REFUSALS.includes(error.code))) throw error;
    return api(`${path}invite/`, { username });
  });
  const text = invited.in_match ? words.invitedBusy : words.invitedOne;
  return format(text, { name: invited.username });
}

/** @type {(card: Card, own: number, username: string) => number | undefined} */
function seatToHold({ seats, partners }, own, username) {
  if (seats.some(({ name }) => name === username)) return undefined;
  const order = (partners ? [2, 1, 3] : [1, 2, 3]).map((step) => (own + step) % seats.length);
  return order.find((number) => seats[number].state === "free");
}
