/** The one dialog that may be open: a question, the count, the sheet, the rules and so on. */

import { gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { Count } from "./count.js";
import { rulesLink, TableRules } from "./facts.js";
import { MissedList } from "./missed.js";
import { closer, control } from "./parts.js";
import { Settings, WaysOut } from "./settings.js";
import { Sheet } from "./sheet.js";

/** @extends {Component<import("./parts.js").Props & {dialog: import("../play/store.js").Dialog}>} */
export class Dialog extends Component {
  get #element() {
    return /** @type {HTMLDialogElement} */ (this.base);
  }

  #close = () => this.props.store.update({ dialog: null });

  componentDidMount() {
    this.#element.showModal();
  }

  componentWillUnmount() {
    // Closing, unlike removing, returns the focus to where it was.
    this.#element.close();
  }

  render() {
    const { kind } = this.props.dialog;
    const [title, body, buttons] = this.#content();
    return h(
      "dialog",
      {
        class: "table-dialog",
        "data-dialog": kind,
        "aria-label": title,
        onCancel: this.#close,
        onClick: (/** @type {Event} */ { target }) => target === this.base && this.#close(),
      },
      h(
        "div",
        { class: "dialog-body" },
        h("h2", null, title),
        closer("close", this.#close),
        h("div", { class: "dialog-content", tabIndex: kind === "sheet" ? undefined : 0 }, body),
        buttons && h("div", { class: "dialog-buttons" }, buttons),
      ),
    );
  }

  /**
   * A title, what may scroll under it, and the buttons that stay in sight.
   * @returns {[string, ...import("preact").ComponentChildren[]]}
   */
  #content() {
    const { store, dialog } = this.props;
    if (dialog.kind === "count")
      return [
        store.isAided ? gettext("Your rack at its best") : gettext("Your rack as it lies"),
        h(Count, { store, best: dialog.best }),
      ];
    if (dialog.kind === "sheet") return [gettext("Score sheet"), h(Sheet, { store })];
    if (dialog.kind === "missed") return [gettext("What you missed"), h(MissedList, { store })];
    if (dialog.kind === "rules")
      return [gettext("This table's rules"), h(TableRules, { store }), rulesLink("#choices")];
    if (dialog.kind !== "question")
      return [gettext("Settings"), h(Settings, { store }), h(WaysOut, { store })];
    const { title, text, yes, act } = dialog.question;
    const agree = () => {
      this.#close();
      act();
    };
    const buttons = [
      control("no", { autofocus: true, onClick: this.#close }, gettext("Cancel")),
      control("yes", { class: "table-button is-danger", onClick: agree }, yes),
    ];
    return [title, h("p", null, text), buttons];
  }
}
