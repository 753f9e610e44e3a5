/** All that one mounted table knows: the match, the rack, and what the player is in the middle of. */

import { gettext } from "../../../site/js/i18n.js";
import { Rack } from "../rack/rack.js";
import { recall, remember } from "../storage.js";
import { LayingOff } from "./laying-off.js";
import { Session } from "./session.js";

/**
 * @typedef {object} Options
 * @property {string} [code] The match's. Without it nothing is remembered or linked to.
 * @property {boolean} [readOnly] No tile can be moved, and nothing is sent.
 * @property {boolean} [leave] False hides leaving and taking a free seat.
 * @property {boolean} [clock] False hides the time left.
 * @property {boolean} [fairness] False hides the check of each deal, and sends no nonces.
 * @property {boolean} [results] False hides the panel at the end of a hand or match.
 * @property {boolean} [layOffAll] False hides İşle, for a connection without `lay_off_order`.
 * @property {boolean} [replay] False hides the link to the replay.
 * @property {{path: string, label: string}} [exit] The way out, if not to the lobby.
 * @property {string} [label] What the match is played for, if not only rated, friendly or practice.
 * @property {{title: string, path: string, label: string}} [lapse] What its being void means, and where to go.
 * @property {string} [leaving] What leaving it would mean, if not the usual.
 * @property {string} [left] What someone who has lost their seat is told, if not the usual.
 * @property {string} [ended] The last panel's title, if the places at this table do not count.
 * @property {string} [later] Words for going to the lobby, if the match waits meanwhile.
 * @property {AbortSignal} [signal] Takes the table down. Closing the connection is the caller's.
 * @property {string} [loginUrl] Given to a visitor who must log in before sitting down.
 * @property {boolean} [isSeated] Whether the visitor has a seat, for as long as no snapshot says.
 * @property {boolean} [playerMenus] The page opens a menu for a button with `data-player`.
 * @property {[string, string][]} [languages] Each code with its name.
 * @property {Partial<Record<"toolbar" | "matchEnd" | "actions", HTMLElement | null>>} [extras]
 *   Elements of the page's own, to be shown in these places.
 */

/**
 * @typedef {{title: string, text: string, yes: string, act: () => void, isMove?: boolean,
 *   isOffer?: boolean}} Question
 * @typedef {{value: number, melds: string[][], pairs: string[][]}} Best
 * @typedef {{kind: "sheet" | "settings" | "missed" | "rules"} | {kind: "count", best: Best}
 *   | {kind: "question", question: Question}} Dialog
 */

/**
 * @typedef {object} Ui
 * @property {string[]} held The piece that is picked up, or all of a marked group.
 * @property {boolean} isMarked Whether `held` is a group with the red stripe.
 * @property {{pieces: string[], slot?: number, lean?: number} | null} drag
 * @property {number} cursor The slot that the keyboard is at.
 * @property {number | null} menu The slot whose menu is open.
 * @property {Dialog | null} dialog
 * @property {{zone?: number, pocket?: number, hand: number} | null} closeUp What is looked at.
 * @property {"melds" | "pairs" | "count" | null} asked Why `arrange` was last sent.
 * @property {{text: string, tone: string} | null} notice
 * @property {import("../types.js").Action | null} hint
 * @property {{id: number, text: string}[]} spoken The latest lines for a screen reader.
 * @property {import("../socket.js").Status} status
 * @property {Record<number, import("../fairness/check.js").Verdict>} verdicts By hand.
 * @property {boolean} isPeeking Whether the end panel is put aside to see the table.
 * @property {boolean} hasReadLeft Whether the banner about having left the match was closed.
 */

const NOTICE_MS = 4500;

export class Store {
  /** @type {Ui} */
  ui = {
    held: [],
    isMarked: false,
    drag: null,
    cursor: 0,
    menu: null,
    dialog: null,
    closeUp: null,
    asked: null,
    notice: null,
    hint: null,
    spoken: [],
    status: { online: true },
    verdicts: {},
    isPeeking: false,
    hasReadLeft: false,
  };
  /** Set by whoever draws the table. */
  onChange = () => {};
  /** Set by the rack's view, which alone is redrawn as a drag passes over the slots. */
  onDragMove = () => {};
  /** @type {(action: import("../types.js").Action, wasDragged: boolean) => void} */
  onOwnMove = () => {};
  /** @type {{sound: boolean, foulWarning: boolean}} */
  settings = { sound: true, foulWarning: true, ...recall("settings") };
  layingOff = new LayingOff(this);
  #noticeTimer = 0;

  /**
   * @param {import("../socket.js").Connection} connection
   * @param {Options} options
   */
  constructor(connection, options) {
    this.connection = connection;
    const shown = {
      layOffAll: true,
      leave: true,
      clock: true,
      fairness: true,
      results: true,
      replay: true,
    };
    const exit = { path: "/", label: gettext("Back to the lobby") };
    this.options = { ...shown, exit, ...options };
    this.session = new Session(connection);
    this.rack = new Rack(options.readOnly ? undefined : options.code);
  }

  /** Nothing that can be seen or touched is drawn before there is a view. */
  get view() {
    return /** @type {import("../types.js").View} */ (this.session.view);
  }

  /** The seat at the bottom of the screen. */
  get bottom() {
    return this.session.seat ?? 0;
  }

  get canPlay() {
    return this.session.seat !== null && !!this.session.view && !this.options.readOnly;
  }

  /** Whether the page sorts, marks, counts and warns. A replay always may. */
  get isAided() {
    return !this.session.view?.unaided || !!this.options.readOnly;
  }

  /** @param {Partial<Ui>} changes */
  update(changes) {
    this.ui = { ...this.ui, ...changes };
    this.onChange();
  }

  /**
   * Redraws after the match or the rack has changed.
   * @param {Partial<Ui>} [changes]
   * @param {import("../rack/arrangement.js").Intent} [intent]
   */
  refresh(changes = {}, intent = undefined) {
    const { view, seq, isSettled } = this.session;
    if (view) this.rack.follow(view, this.bottom, isSettled ? seq : null, intent);
    const isWhole = this.ui.held.every((piece) => this.rack.slots.includes(piece));
    this.update(isWhole ? changes : { held: [], isMarked: false, ...changes });
  }

  /**
   * Shows a line. A hint stays until it is closed or played.
   * @param {string} text
   * @param {"refusal" | "news" | "headline" | "hint"} [tone] A headline, of others' doings,
   *   gives way to any other.
   */
  notify(text, tone = "refusal") {
    if (tone === "headline" && this.ui.notice && this.ui.notice.tone !== tone) return;
    clearTimeout(this.#noticeTimer);
    if (tone !== "hint") this.#clearNoticeLater();
    this.update({ notice: { text, tone } });
  }

  /** Not during a drag, since the melds move back when a long notice goes. */
  #clearNoticeLater() {
    this.#noticeTimer = setTimeout(
      () => (this.ui.drag ? this.#clearNoticeLater() : this.update({ notice: null })),
      NOTICE_MS,
    );
  }

  /** @param {string} text For a screen reader alone. */
  say(text) {
    const { spoken } = this.ui;
    this.update({ spoken: [...spoken.slice(-7), { id: (spoken.at(-1)?.id ?? 0) + 1, text }] });
  }

  /** @param {Question} question */
  ask(question) {
    this.update({ dialog: { kind: "question", question } });
  }

  /** @param {Partial<Store["settings"]>} changes */
  configure(changes) {
    this.settings = { ...this.settings, ...changes };
    remember("settings", this.settings);
    this.onChange();
  }
}
