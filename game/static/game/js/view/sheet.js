/** YazBoz: the café's paper pad. Each figure opens into its arithmetic. */

import { format, gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { chargeSentence, workings } from "../charges.js";
import { figure, finishText, scorerName, seatName } from "../words.js";
import { icon } from "./parts.js";
import { hasFailed, Verdict } from "./verdict.js";

/** @extends {Component<import("./parts.js").Props, {hand: number, seat: number}>} */
export class Sheet extends Component {
  state = { hand: -1, seat: 0 };

  componentDidMount() {
    // After the dialog has opened, since until then nothing in it can scroll.
    queueMicrotask(() => {
      const rows = /** @type {HTMLElement} */ (this.base)?.querySelectorAll("tbody tr");
      rows?.[this.props.store.view.sheet.length - 1]?.scrollIntoView({ block: "nearest" });
    });
  }

  render() {
    const { view, ui } = this.props.store;
    const seats = view.partners ? [0, 2, 1, 3] : [0, 1, 2, 3];
    /** @type {(heading: import("preact").ComponentChildren, cells: import("preact").ComponentChildren) => import("preact").ComponentChild} */
    const row = (heading, cells) => h("tr", null, h("th", { scope: "row" }, heading), cells);
    const names = seats.map((seat) =>
      h("th", { scope: "col" }, h("bdi", null, seatName(view, seat))),
    );
    const hands = Array.from({ length: view.hands }, (_, hand) =>
      row(
        [
          hand + 1,
          hand >= view.hands - view.void_hands && h("small", null, gettext("extra")),
          hasFailed(ui.verdicts[hand + 1]) && icon("unfair"),
        ],
        view.results[hand]?.void
          ? h("td", { colSpan: 4 }, this.#button(hand, 0, "is-void", gettext("Void")))
          : seats.map((seat) => h("td", null, this.#figure(hand, seat))),
      ),
    );
    const teams = [0, 1].map((seat) =>
      h("td", { colSpan: 2 }, figure(view.totals[seat] + view.totals[seat + 2])),
    );
    return h(
      "div",
      { class: "sheet" },
      h(
        "table",
        { "data-partners": view.partners },
        h("thead", null, h("tr", null, h("th", { scope: "col" }, gettext("Hand")), names)),
        h("tbody", { tabIndex: 0 }, hands),
        h(
          "tfoot",
          null,
          row(
            gettext("Total"),
            seats.map((seat) => h("td", null, figure(view.totals[seat]))),
          ),
          view.partners && row(gettext("Team"), teams),
        ),
      ),
      h("div", { class: "sheet-note", role: "status", tabIndex: 0 }, this.#note()),
    );
  }

  /** @type {(hand: number, seat: number) => import("preact").ComponentChild} */
  #figure(hand, seat) {
    const { view } = this.props.store;
    const score = view.sheet[hand]?.[seat];
    if (score === undefined) return null;
    const scorer = scorerName(view, view.results[hand], seat);
    const other = scorer !== seatName(view, seat) && h("bdi", { class: "scorer" }, scorer);
    return this.#button(hand, seat, score < 0 ? "is-credit" : "", [figure(score), other]);
  }

  /** @type {(hand: number, seat: number, look: string, face: import("preact").ComponentChildren) => import("preact").ComponentChild} */
  #button(hand, seat, look, face) {
    const isOpen = this.state.hand === hand && this.state.seat === seat;
    const onClick = () => this.setState({ hand, seat });
    return h("button", { class: look, "aria-pressed": isOpen, onClick }, face);
  }

  #note() {
    const { view, ui } = this.props.store;
    const { hand, seat } = this.state;
    const result = view.results[hand];
    if (!result) {
      const unsettled = view.results[view.hand - 1] ? [] : view.charges;
      return [
        h("p", null, gettext("The lowest total wins. Choose a figure to see its arithmetic.")),
        unsettled.length > 0 && h("b", null, gettext("In this hand so far:")),
        unsettled.map((charge) => h("p", null, chargeSentence(view, charge))),
      ];
    }
    const { factor, fouls, charges, total } = result.penalties[seat];
    const ending = finishText(view, result);
    return [
      h("p", null, format(gettext("Hand {hand}: {ending}"), { hand: hand + 1, ending })),
      !result.void &&
        h(
          "p",
          { class: "sheet-sum" },
          h("bdi", null, scorerName(view, result, seat)),
          workings(view, result, seat),
          (factor > 1 || fouls.length > 0 || charges) && ` = ${figure(total)}`,
        ),
      h(Verdict, { key: hand, verdict: ui.verdicts[hand + 1], hand: hand + 1 }),
    ];
  }
}
