/** How the table answers play with sound, motion and words. */

import { gettext } from "../../../site/js/i18n.js";
import { chargeSentence, ownChargeSentence } from "../charges.js";
import { FINAL_CODES } from "../socket.js";
import { Awake } from "./awake.js";
import { glide } from "./motion.js";
import { narrate, news } from "./narration.js";
import { sound } from "./sound.js";

/** @typedef {import("../play/store.js").Store} Store */

export class Reactions {
  #title = document.title;
  #wasMyTurn = false;
  #awake = new Awake();
  #root;
  #store;

  /**
   * @param {HTMLElement} root
   * @param {Store} store
   */
  constructor(root, store) {
    this.#root = root;
    this.#store = store;
  }

  /** @type {(seat: number, action: import("../types.js").Action, wasDragged?: boolean) => void} */
  toMove(seat, action, wasDragged = false) {
    sound(this.#store, action.melds || action.pairs || action.do === "collect" ? "meld" : "tile");
    if (!wasDragged) glide(this.#root, this.#store, seat, action);
  }

  /** @type {(event: any, isShown: boolean, charges?: import("../types.js").Charge[]) => void} */
  toEvent(event, isShown, charges = []) {
    const store = this.#store;
    if (event.kind === "move" && !isShown) this.toMove(event.seat, event.action);
    if (event.kind === "deal") sound(store, "shuffle");
    if (event.kind === "hand_end") sound(store, "end");
    const line = narrate(event, store.view);
    if (line) store.say(line);
    const headline = news(event, store.view, store.session.seat);
    const charged = charges.map((charge) =>
      (charge.seat === store.session.seat ? ownChargeSentence : chargeSentence)(store.view, charge),
    );
    // Unlike other news, a charge gives way to nothing.
    if (charged.length) store.notify([headline, ...charged].join(" ").trim(), "news");
    else if (headline) store.notify(headline, "headline");
  }

  /** The screen stays on through everyone's turns, for as long as there is play to follow. */
  toProgress() {
    const { session, options, ui } = this.#store;
    const isClosed = FINAL_CODES.includes(ui.status.code ?? 0);
    const isRunning = !!session.view && !session.view.outcome && !session.isParked;
    this.#awake.want(isRunning && !isClosed && !options.readOnly);
  }

  end() {
    this.#awake.want(false);
    document.title = this.#title;
  }

  /** Makes the start of the player's turn unmistakable. */
  toTurn() {
    const store = this.#store;
    const isMyTurn = store.canPlay && store.session.isMyTurn;
    if (isMyTurn === this.#wasMyTurn) return;
    this.#wasMyTurn = isMyTurn;
    document.title = isMyTurn ? `● ${gettext("Your turn")} · ${this.#title}` : this.#title;
    if (!isMyTurn) return;
    sound(store, "turn");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([60, 60, 60]);
    // After the move that passed the turn has been told.
    queueMicrotask(() => store.say(gettext("Your turn")));
  }
}
