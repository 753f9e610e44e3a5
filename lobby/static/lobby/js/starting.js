/** How near a waiting table is to its start: its countdown, and the offer to start with bots. */

import { sound } from "../../game/js/feel/sound.js";
import { recall } from "../../game/js/storage.js";
import { format, gettext } from "../../site/js/i18n.js";
import { h } from "../../site/js/preact.js";

/** @typedef {import("./types.js").Card} Card */

const now = () => performance.now() / 1000;

export class Outlook {
  #startsAt = /** @type {number | null} */ (null);
  #offeredAt = /** @type {number | null} */ (null);
  #serverLead = -Infinity;
  #timer = 0;
  #onChange;

  /**
   * @param {Card} card
   * @param {() => void} onChange Called when time alone has changed something.
   */
  constructor(card, onChange) {
    this.#onChange = onChange;
    this.learn(card, false);
  }

  /**
   * @param {Card} card
   * @param {boolean} isSeated The seated hear it when the countdown begins.
   */
  learn({ starts_in, bots_offered_at }, isSeated) {
    if (isSeated && starts_in !== null && this.#startsAt === null) {
      sound({ settings: { sound: recall("settings")?.sound !== false } }, "turn");
    }
    this.#startsAt = starts_in === null ? null : now() + starts_in;
    this.#offeredAt = bots_offered_at;
    this.#wind();
  }

  /** @param {number} serverTime As in a snapshot. */
  setClock(serverTime) {
    this.#serverLead = serverTime - now();
    this.#ring();
  }

  /** Whole seconds, or 0 if there is no countdown. */
  get secondsLeft() {
    return Math.max(0, Math.ceil((this.#startsAt ?? 0) - now()));
  }

  get offersBots() {
    return this.#untilOffer <= 0;
  }

  get #untilOffer() {
    return (this.#offeredAt ?? Infinity) - this.#serverLead - now();
  }

  #ring() {
    this.#onChange();
    this.#wind();
  }

  #wind() {
    clearTimeout(this.#timer);
    const wait = this.secondsLeft ? ((this.#startsAt ?? 0) - now()) % 1 : this.#untilOffer;
    if (wait > 0 && wait < Infinity) this.#timer = setTimeout(() => this.#ring(), wait * 1000 + 20);
  }
}

/** @type {(card: Card, secondsLeft: number) => import("preact").ComponentChildren} */
export function countdownStatus({ awaited, seats }, secondsLeft) {
  if (awaited.length) {
    const names = awaited.map((number) => seats[number].name).join(", ");
    return format(gettext("Waiting for {names} to come back"), { names });
  }
  // A timer is not read out at each second, as the rest of the status would be.
  const timer = h("span", { class: "start-count", role: "timer", "aria-live": "off" }, secondsLeft);
  return h("span", null, gettext("The table is full. Starting…"), secondsLeft > 0 && timer);
}
