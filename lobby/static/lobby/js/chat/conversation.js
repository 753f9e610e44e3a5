/** What has been said at this table, and the player's own part in it. */

import { gettext } from "../../../site/js/i18n.js";

/** @typedef {import("../types.js").Line} Line */

const KEPT_LINES = 100;
const CHAT_MESSAGES = ["say", "mute", "unmute", "report"];

export class Conversation {
  /** @type {Line[]} */
  lines = [];
  /** @type {string[]} */
  muted = [];
  /** The last refusal or confirmation. */
  notice = "";
  /** Text that the server refused, for the player to have back. */
  unsent = "";
  /** Whether only the other onlookers hear this player. */
  isOnlooker = false;
  /** While the player has scrolled up, no line is dropped from above the ones they read. */
  isReadingBack = false;
  onChange = () => {};
  #socket;
  #lastText = "";

  /**
   * @param {import("../../../game/js/socket.js").Connection} socket
   * @param {import("../types.js").TableData} tableData
   * @param {(line: Line) => void} onLine
   */
  constructor(socket, tableData, onLine) {
    this.#socket = socket;
    this.tableData = tableData;
    /** @type {(line: Line) => Line} */
    const worded = (line) => ({ ...line, text: line.text || tableData.phrases[line.phrase] });

    // If the socket is open already, the history that it was greeted with has gone by.
    this.refresh();
    socket.on("history", ({ lines, muted }) => {
      const isKept = (/** @type {Line} */ { id, name }) =>
        id < lines[0]?.id && !muted.includes(name);
      const earlier = this.isReadingBack ? this.lines.filter(isKept) : [];
      this.#set({ lines: [...earlier, ...lines.map(worded)], muted });
    });
    socket.on("chat", (message) => {
      const line = worded(message.line);
      if (this.lines.some(({ id }) => id === line.id)) return;
      this.#set({ lines: [...this.lines, line].slice(this.isReadingBack ? 0 : -KEPT_LINES) });
      onLine(line);
    });
    socket.on("snapshot", ({ seat, view }) => {
      const isHeard = (/** @type {Line} */ line) => line.seat !== null || line.to_table;
      const lines = seat === null ? this.lines : this.lines.filter(isHeard);
      this.#set({ lines, isOnlooker: seat === null && Boolean(view) });
    });
    socket.on("signed_up", ({ name }) => {
      Object.assign(tableData.visitor ?? {}, { name, guest: false });
      this.onChange();
    });
    socket.on("reported", () =>
      this.#set({ notice: gettext("Thank you. Staff will look at it.") }),
    );
    socket.on("refused", (refusal) => {
      if (!CHAT_MESSAGES.includes(refusal.do)) return;
      this.#set({ notice: refusal.message, unsent: refusal.do === "say" ? this.#lastText : "" });
    });
  }

  refresh() {
    this.#socket.send({ do: "history" });
  }

  /** @param {{do: string, text?: string, [field: string]: unknown}} message */
  send(message) {
    const isSent = this.#socket.send(message);
    this.#lastText = message.text ?? "";
    this.#set({ notice: isSent ? "" : gettext("Reconnecting…") });
    return isSent;
  }

  /** @param {Partial<Conversation>} changes */
  #set(changes) {
    Object.assign(this, changes);
    this.onChange();
  }
}
