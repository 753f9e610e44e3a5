/** This browser's share in each deal, and its notes for checking the deal afterwards. */

import { recall, remember } from "../storage.js";
import { RACK_SIZE } from "../tiles.js";

/**
 * What this browser saw of one deal. A field is missing if it was not there to see it.
 * @typedef {object} Witness
 * @property {string} [commitment] As first announced, before the deal.
 * @property {number} [starter] As first announced, before the deal.
 * @property {string} [nonce] Made after the commitment was seen.
 * @property {boolean} [isStored] Whether the server confirmed the nonce.
 * @property {boolean} [isShared] With other tables, so that it took no nonce.
 * @property {number} [seat]
 * @property {string[]} [rack] As dealt.
 * @property {string} [indicator]
 * @property {number} [started] The seat that did start.
 */

/**
 * @param {string} code
 * @param {number} hand
 * @returns {Witness}
 */
export function witnessOf(code, hand) {
  return recall(`match:${code}:deal:${hand}`) ?? {};
}

/**
 * Sends a fresh nonce for each commitment while seated, and notes what is promised and dealt.
 * @param {import("../socket.js").Connection} socket
 * @param {string} code The table's.
 */
export function contributeNonces(socket, code) {
  /** @type {number | null} */
  let seat = null;
  let offeredFor = 0;

  /** @type {(hand: number, seen: Witness) => Witness} The first sight of each thing counts. */
  const note = (hand, seen) => {
    const witness = { ...seen, ...witnessOf(code, hand) };
    remember(`match:${code}:deal:${hand}`, witness);
    return witness;
  };

  /** @type {(hand: number, isStored: boolean) => void} */
  const confirm = (hand, isStored) =>
    remember(`match:${code}:deal:${hand}`, { ...witnessOf(code, hand), isStored });

  /** @type {(view: any, next: {commitment: string, starter: number, nonce?: string}) => void} */
  const observe = (view, { commitment, starter, nonce: stored }) => {
    if (view) {
      const { indicator, starter: started, shared_deals: isShared } = view;
      note(view.hand, { indicator, started, isShared });
      if (seat !== null && isAsDealt(view, seat)) note(view.hand, { seat, rack: view.rack });
    }
    // A last hand that turns out void is followed by one more.
    const isLast = view && view.hand >= view.hands && !view.four_pairs_void;
    if (!commitment || isLast || view?.outcome) return;
    const hand = (view?.hand ?? 0) + 1;
    // A server that changed its commitment must not learn of a nonce for the new one.
    if (note(hand, { commitment, starter }).commitment !== commitment || seat === null) return;
    if (view?.shared_deals) return;
    const { nonce } = note(hand, { nonce: randomHex() });
    confirm(hand, stored === nonce);
    if (stored !== nonce && socket.send({ do: "nonce", value: nonce, commitment })) {
      offeredFor = hand;
    }
  };

  socket.on("snapshot", (snapshot) => {
    seat = snapshot.seat;
    observe(snapshot.view, snapshot);
  });
  socket.on("event", (event) => {
    if (event.kind === "deal") observe(event.changes, event);
    const mayBeOurs = event.kind === "nonce" && (event.seat ?? seat) === seat;
    if (mayBeOurs && offeredFor) confirm(offeredFor, true);
  });
  socket.on("refused", (refusal) => {
    if (refusal.do === "nonce" && offeredFor) confirm(offeredFor, false);
  });
}

/**
 * Whether the seat has not yet changed its rack in this hand.
 * @param {any} view
 * @param {number} seat
 */
function isAsDealt(view, seat) {
  const next = (seat + 1) % 4;
  const mayHaveBeenTaken = view.openings[next] || (view.turn === next && view.taken);
  const hasLaid = view.openings[seat] || (view.turn === seat && view.laid.melds + view.laid.pairs);
  const hasPlayed = view.pockets[seat].length || mayHaveBeenTaken || hasLaid;
  return !hasPlayed && view.rack.length === RACK_SIZE + Number(seat === view.starter);
}

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
