/** Stands in for the socket in the guided hand, and lets the bots' moves arrive at a human pace. */

import { api } from "../../../site/js/api.js";
import { gettext } from "../../../site/js/i18n.js";
import { Channel } from "../channel.js";

/**
 * @typedef {import("../../../game/js/types.js").Action} Action
 * @typedef {object} Answer
 * @property {any[]} messages
 * @property {Action[]} played
 * @property {Action | null} advice
 * @property {import("../../../game/js/play/store.js").Best} best
 */

export class Tutor {
  channel = new Channel((message) => this.#receive(message));
  /** Whether the table has yet to see all of the latest answer. */
  isBehind = false;
  onHint = () => {};
  /** @type {Promise<unknown>} */
  #asking = Promise.resolve();

  /**
   * @param {Answer} opening
   * @param {number} botSeconds How long a bot takes over each action.
   */
  constructor(opening, botSeconds) {
    this.answer = opening;
    this.botMs = botSeconds * 1000;
  }

  begin() {
    this.#tellAll(this.answer.messages);
  }

  /** @param {Action} message */
  async #receive(message) {
    if (message.do === "hint") return this.onHint();
    if (message.do === "arrange") {
      await this.#asking;
      return this.channel.tell({ type: "arrangement", ...this.answer.best });
    }
    if (this.isBehind) {
      return this.#refuse(message, gettext("One moment: the others are playing."));
    }
    this.#asking = api("/learn/move/", { played: this.answer.played, action: message }).then(
      (answer) => {
        this.answer = answer;
        this.#tellAll(answer.messages);
      },
      (error) => this.#refuse(message, error.message),
    );
  }

  /** @param {any[]} messages */
  async #tellAll(messages) {
    for (const message of messages) {
      if (message.by === "bot") await new Promise((resolve) => setTimeout(resolve, this.botMs));
      this.isBehind = message !== messages.at(-1);
      this.channel.tell(message);
    }
  }

  /** @type {(action: Action, message: string) => void} */
  #refuse(action, message) {
    this.channel.tell({ type: "refused", code: "not_now", do: action.do, message });
  }
}
