/** The server's view of the match, with the player's own unanswered moves laid over it. */

import { predict } from "./predict.js";

/**
 * @typedef {import("../types.js").View} View
 * @typedef {import("../types.js").Action} Action
 */

export class Session {
  /** @type {number | null} */
  seat = null;
  seq = 0;
  /** The number of the last event that was a move. */
  movedAt = 0;
  /** The server cannot read the match, and has stopped it. The next snapshot ends this. */
  isParked = false;
  /** @type {number | null} By the server's clock. The next snapshot ends this too. */
  offlineSince = null;
  /** @type {import("../types.js").Own | null} */
  own = null;
  /** @type {import("../types.js").Departure | null} */
  left = null;
  /** @type {import("../types.js").Absence | null} */
  absence = null;
  /** @type {View | null} What the player is shown. */
  view = null;
  /** @type {View | null} */
  #confirmed = null;
  /** @type {View[]} The confirmed view before each move of this turn. */
  #earlier = [];
  /** @type {{action: Action, isLegal: boolean, sentAt?: number}[]} Only the first is sent. */
  #pending = [];
  #hasResent = false;
  #clockOffset = 0;
  #connection;

  /** @param {import("../socket.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  get isSettled() {
    return this.#pending.length === 0;
  }

  /** Whether the view can be trusted to be the match as it goes on now. */
  get isLive() {
    return !this.isParked && this.offlineSince === null;
  }

  get missed() {
    return this.own?.missed ?? [];
  }

  get isMyTurn() {
    return this.isOnTurn(this.seat);
  }

  /** @param {number | null} seat */
  isOnTurn(seat) {
    return this.isLive && this.view?.turn === seat && !this.view.phase.endsWith("over");
  }

  /** The server's clock, in seconds. */
  now = () => Date.now() / 1000 + this.#clockOffset;

  /** @param {number | undefined} now */
  setClock(now) {
    if (now) this.#clockOffset = now - Date.now() / 1000;
  }

  /** @param {string} kind */
  allows(kind) {
    return this.isMyTurn && !this.view?.paused && !!this.view?.legal.includes(kind);
  }

  /**
   * Behind an unanswered move, `legal` is out of date and any move may be allowed.
   * @param {string} kind
   */
  mayAllow(kind) {
    return this.allows(kind) || (this.isMyTurn && !this.isSettled);
  }

  /**
   * Shows a move at once. False if the same move is already waiting.
   * @param {Action} action
   */
  queue(action) {
    const text = JSON.stringify(action);
    if (this.#pending.some((move) => JSON.stringify(move.action) === text)) return false;
    this.#pending.push({ action, isLegal: this.mayAllow(action.do) });
    this.#show();
    return true;
  }

  /** Sends the next waiting move. False if there is no connection, and the moves are put back. */
  flush() {
    const [move] = this.#pending;
    if (!move || move.sentAt !== undefined) return true;
    move.sentAt = this.seq;
    this.#hasResent = false;
    if (this.isLive && this.#connection.send({ ...move.action, seq: this.seq })) return true;
    this.#dropPending();
    return false;
  }

  /**
   * Returns whether moves that were shown, and never sent, are put back.
   * @param {import("../types.js").Snapshot} snapshot
   */
  takeSnapshot({ seq, seat, view, now, own = null, left = null, absence }) {
    const [lost, unsent] = this.#pending;
    this.seq = seq;
    this.seat = seat;
    this.isParked = false;
    this.offlineSince = null;
    this.own = own;
    this.left = left;
    this.absence = absence ?? null;
    this.#confirmed = view;
    this.#earlier = [];
    this.setClock(now);
    this.#dropPending();
    // The connection may have died under this move. Its old number makes a repeat harmless.
    if (lost) this.#hasResent = this.#connection.send({ ...lost.action, seq: lost.sentAt });
    return !!unsent;
  }

  /**
   * Returns whether the event is a move that is already shown.
   * @param {any} event
   */
  takeEvent(event) {
    const before = this.#confirmed;
    this.seq = event.seq;
    this.own = event.own ?? this.own;
    if (!before && event.kind !== "deal") return false;
    this.#confirmed = { ...before, ...event.changes };
    if (event.kind === "move") this.movedAt = event.seq;
    const isOwn = event.kind === "move" && event.seat === this.seat;
    const isShown =
      isOwn && event.by === "player" && event.action.do === this.#pending[0]?.action.do;
    if (isShown) this.#pending.shift();
    else if (event.kind === "move" || event.kind === "deal") this.#pending = [];
    if (isOwn && before)
      this.#earlier = event.action.do === "discard" ? [] : [...this.#earlier, before];
    this.#show();
    return isShown;
  }

  /**
   * Returns whether the player should hear of the refusal.
   * @param {{code: string, do?: string}} refusal
   */
  takeRefusal(refusal) {
    const isUnasked = refusal.do === "nonce" || refusal.do === "may_sit";
    if (isUnasked || (refusal.code === "stale" && this.#hasResent)) return false;
    if (!refusal.do || refusal.do === this.#pending[0]?.action.do) this.#dropPending();
    return true;
  }

  /** @param {number} silence The seconds since it was last heard from. */
  loseConnection(silence) {
    this.offlineSince ??= this.now() - silence;
  }

  park() {
    this.isParked = true;
    this.#confirmed &&= { ...this.#confirmed, deadline: null };
    this.#dropPending();
  }

  #dropPending() {
    this.#pending = [];
    this.#show();
  }

  #show() {
    const earlier = [...this.#earlier];
    let view = this.#confirmed;
    for (const { action, isLegal } of this.#pending) {
      if (!view || !isLegal) break;
      const next = predict(view, action, earlier);
      earlier.push(view);
      view = next;
    }
    this.view = view;
  }
}
