/** YazBoz: the café's paper pad. Each figure opens into its arithmetic. */

import { format, gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { arithmetic, figure, finishText, scorerName, seatName } from "../words.js";
import { Verdict } from "./verdict.js";

/** @extends {Component<import("./parts.js").Props, {hand: number, seat: number}>} */
export class Sheet extends Component {
  state = { hand: -1, seat: 0 };

  render() {
    const { view } = this.props.store;
    const seats = view.partners ? [0, 2, 1, 3] : [0, 1, 2, 3];
    /** @type {(heading: string | number, cells: import("preact").ComponentChildren) => import("preact").ComponentChild} */
    const row = (heading, cells) => h("tr", null, h("th", { scope: "row" }, heading), cells);
    const names = seats.map((seat) =>
      h("th", { scope: "col" }, h("bdi", null, seatName(view, seat))),
    );
    const hands = Array.from({ length: view.hands }, (_, hand) =>
      row(
        hand + 1,
        seats.map((seat) => h("td", null, this.#figure(hand, seat))),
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
        h("tbody", null, hands),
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
      h("div", { class: "sheet-note", role: "status" }, this.#note()),
    );
  }

  /** @type {(hand: number, seat: number) => import("preact").ComponentChild} */
  #figure(hand, seat) {
    const { view } = this.props.store;
    const score = view.sheet[hand]?.[seat];
    if (score === undefined) return null;
    const isOpen = this.state.hand === hand && this.state.seat === seat;
    const props = { class: score < 0 ? "is-credit" : "", "aria-pressed": isOpen };
    const scorer = scorerName(view, view.results[hand], seat);
    const other = scorer !== seatName(view, seat) && h("bdi", { class: "scorer" }, scorer);
    const onClick = () => this.setState({ hand, seat });
    return h("button", { ...props, onClick }, figure(score), other);
  }

  #note() {
    const { view, ui } = this.props.store;
    const { hand, seat } = this.state;
    const result = view.results[hand];
    if (!result)
      return h("p", null, gettext("The lowest total wins. Choose a figure to see its arithmetic."));
    const penalty = result.penalties[seat];
    return [
      h(
        "p",
        null,
        format(gettext("Hand {hand}: {ending}"), {
          hand: hand + 1,
          ending: finishText(view, result),
        }),
      ),
      h(
        "p",
        { class: "sheet-sum" },
        h("bdi", null, scorerName(view, result, seat)),
        h("br", null),
        arithmetic(penalty),
        penalty.total !== penalty.base && ` = ${figure(penalty.total)}`,
      ),
      h(Verdict, { verdict: ui.verdicts[hand + 1] }),
    ];
  }
}
