/** The chat's lines, its set phrases and its text box. */

import { isOpenToAll, maySignUp } from "../../../site/js/door.js";
import { format, gettext } from "../../../site/js/i18n.js";
import { Component, createRef, h } from "../../../site/js/preact.js";
import { staffMark } from "../../../site/js/staff-mark.js";
import { signUpPath, tablePath } from "../page.js";

/** @typedef {import("../types.js").Line} Line */
/** @typedef {{conversation: import("./conversation.js").Conversation, onPhrase?: () => void}} Props */

// Within this many pixels of its end, the log follows what is said.
const NEAR_END = 8;

// What was typed and not sent outlasts a panel: the drawer closes, and the wait turns into a match.
let draft = "";

/** @param {HTMLElement | null} menu */
const bringIntoView = (menu) => menu?.scrollIntoView({ block: "nearest" });

/** @extends {Component<Props, {chosen?: number}>} */
export class ChatPanel extends Component {
  #log = createRef();
  #input = createRef();
  #lastShown = 0;
  #lastRead = 0;

  componentDidMount() {
    this.props.conversation.onChange = () => this.forceUpdate();
    if (this.#input.current) this.#input.current.value = draft;
    this.componentDidUpdate();
  }

  componentWillUnmount() {
    this.props.conversation.onChange = () => {};
    this.props.conversation.isReadingBack = false;
  }

  /** Before the new lines are drawn, since a scroll is reported late. */
  componentWillUpdate() {
    const { scrollHeight, scrollTop, clientHeight } = this.#log.current;
    const { conversation } = this.props;
    const last = conversation.lines.at(-1);
    const hasSpoken =
      last?.id !== this.#lastShown && last?.name === conversation.tableData.visitor?.name;
    const isAway = scrollHeight - scrollTop - clientHeight > NEAR_END;
    conversation.isReadingBack = !hasSpoken && (isAway || this.state.chosen !== undefined);
  }

  componentDidUpdate() {
    const { conversation } = this.props;
    const last = conversation.lines.at(-1)?.id ?? 0;
    if (!conversation.isReadingBack) {
      if (last !== this.#lastShown) this.#toEnd();
      this.#lastRead = last;
    }
    this.#lastShown = last;
    if (conversation.unsent && this.#input.current)
      this.#input.current.value ||= conversation.unsent;
    conversation.unsent = "";
  }

  #toEnd = () => {
    this.#log.current.scrollTop = this.#log.current.scrollHeight;
  };

  render() {
    const { lines, muted, notice, tableData, isReadingBack } = this.props.conversation;
    const hasUnread = isReadingBack && (lines.at(-1)?.id ?? 0) > this.#lastRead;
    const log = { role: "log", tabIndex: 0, "aria-label": gettext("Chat messages") };
    const unmute = (/** @type {string} */ name) =>
      this.#action(format(gettext("Unmute {name}"), { name }), { do: "unmute", name });
    return h(
      "div",
      { class: "chat" },
      h(
        "div",
        { class: "chat-log", ref: this.#log, onScroll: () => this.forceUpdate(), ...log },
        !lines.length && h("p", { class: "chat-aside" }, gettext("Nobody has spoken yet.")),
        lines.map((line) => this.#line(line)),
        muted.length > 0 && h("div", { class: "chat-actions" }, muted.map(unmute)),
      ),
      hasUnread &&
        h(
          "button",
          { class: "chat-chip chat-unread", onClick: this.#toEnd },
          gettext("New messages"),
        ),
      h("p", { class: "chat-notice", role: "status" }, notice),
      tableData.visitor
        ? [this.#phrases(), this.#form()]
        : h(
            "a",
            { href: `/accounts/guest/?next=${tablePath(tableData.code)}` },
            isOpenToAll
              ? gettext("Pick a name to join the chat")
              : gettext("Log in to join the chat"),
          ),
    );
  }

  /** @param {Line} line */
  #line({ id, name, bot, guest, staff, seat, text }) {
    const { visitor } = this.props.conversation.tableData;
    const isChosen = this.state.chosen === id;
    const menu = {
      class: "chat-name",
      "aria-expanded": isChosen,
      title: gettext("Mute or report"),
      onClick: () => this.setState({ chosen: isChosen ? undefined : id }),
    };
    const kind = bot ? gettext("Bot") : guest && gettext("Guest");
    const role = [kind, seat === null && gettext("Onlooker")].filter(Boolean);
    return h(
      "div",
      { key: id, class: "chat-line", "data-own": name === visitor?.name },
      staff && staffMark(),
      visitor && visitor.name !== name
        ? h("button", menu, h("bdi", null, name))
        : h("bdi", { class: "chat-name" }, name),
      role.length > 0 && h("span", { class: "chat-aside" }, ` (${role.join(", ")})`),
      " ",
      h("bdi", { class: "chat-text" }, text),
      isChosen &&
        h(
          "div",
          { class: "chat-actions", ref: bringIntoView },
          this.#action(gettext("Mute"), { do: "mute", name }),
          this.#action(gettext("Report"), { do: "report", line: id }),
        ),
    );
  }

  /**
   * @param {string} text
   * @param {{do: string, [field: string]: unknown}} message
   * @param {() => void} [then]
   */
  #action(text, message, then) {
    const onClick = () => {
      this.setState({ chosen: undefined });
      if (this.props.conversation.send(message)) then?.();
    };
    return h("button", { class: "chat-chip", onClick }, text);
  }

  #phrases() {
    const chips = Object.entries(this.props.conversation.tableData.phrases).map(([phrase, text]) =>
      this.#action(text, { do: "say", phrase }, this.props.onPhrase),
    );
    return h("div", { class: "chat-phrases" }, chips);
  }

  #form() {
    const { conversation } = this.props;
    const { visitor, isPrivate, code } = conversation.tableData;
    if (visitor?.guest && !isPrivate) {
      // In a tab of its own, so that no bot stands in meanwhile.
      const link = h("a", { href: signUpPath(code), target: "_blank" }, gettext("Sign up"));
      const why = gettext("Guests write freely only at private tables.");
      return h("p", { class: "chat-aside chat-guest" }, why, " ", maySignUp && link);
    }
    const onSubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const input = this.#input.current;
      if (input.value.trim() && conversation.send({ do: "say", text: input.value })) {
        input.value = draft = "";
      }
    };
    const label = conversation.isOnlooker
      ? gettext("Write to the onlookers")
      : gettext("Write to the table");
    return h(
      "form",
      { class: "chat-form", onSubmit },
      h("input", {
        ref: this.#input,
        onInput: () => {
          draft = this.#input.current.value;
        },
        maxLength: conversation.tableData.chatLength,
        placeholder: label,
        "aria-label": label,
        autocomplete: "off",
        enterKeyHint: "send",
      }),
      h("button", { class: "chat-send" }, gettext("Send")),
    );
  }
}
