/** The end of a hand, with every rack and its arithmetic, and the end of the match. */

import { format, gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { request } from "../play/moves.js";
import { inOrder } from "../tiles.js";
import { arithmetic, figure, finishText, scorerName, seatName, signed } from "../words.js";
import { Clock } from "./clock.js";
import { adopt, classes, control, icon, playerButton } from "./parts.js";
import { TileRow } from "./tile.js";
import { Verdict } from "./verdict.js";

/** @typedef {import("./parts.js").Props} Props */

const SEATS = [0, 1, 2, 3];

/** @extends {Component<Props, {showsLastHand: boolean}>} */
export class Ending extends Component {
  state = { showsLastHand: false };

  componentDidMount() {
    const isTyping = document.activeElement?.closest("input, textarea, dialog");
    if (!isTyping && this.props.store.canPlay) /** @type {HTMLElement} */ (this.base).focus();
  }

  render() {
    const { store } = this.props;
    const { view, ui } = store;
    const result = view.results[view.hand - 1];
    const showsHand = result && (!view.outcome || this.state.showsLastHand);
    const title = showsHand ? finishText(view, result) : matchTitle(store);
    const flip = () => this.setState({ showsLastHand: !showsHand });
    return h(
      "section",
      {
        class: "ending",
        "data-ending": showsHand ? "hand" : "match",
        "aria-label": title,
        tabIndex: -1,
      },
      h("h2", null, title),
      showsHand ? h(Penalties, { store, result }) : h(Standings, { store }),
      h(Verdict, { verdict: ui.verdicts[view.hand] }),
      h(
        "div",
        { class: "ending-buttons" },
        view.outcome &&
          result &&
          control(
            "flip",
            { onClick: flip },
            showsHand ? gettext("Standings") : gettext("Last hand"),
          ),
        showsHand &&
          control(
            "peek",
            { onClick: () => store.update({ isPeeking: true }) },
            gettext("See the table"),
          ),
        view.outcome ? h(Onwards, { store }) : h(Readiness, { store }),
      ),
    );
  }
}

/** @param {Props & {result: import("../types.js").Result}} props */
function Penalties({ store: { view, session }, result }) {
  const rows = SEATS.map((seat) => {
    const penalty = result.penalties[seat];
    return h(
      "li",
      {
        class: classes(
          seat === result.finish?.seat && "is-winner",
          seat === session.seat && "is-me",
        ),
      },
      h(
        "span",
        { class: "who" },
        h("bdi", null, scorerName(view, result, seat)),
        scorerName(view, result, seat) === seatName(view, seat) && guestTag(view, seat),
        view.ready[seat] && h("span", { class: "tag is-opening" }, gettext("Ready")),
      ),
      h(
        "span",
        { class: "why" },
        h(TileRow, { tiles: inOrder(result.racks[seat], result.okey), okey: result.okey }),
        h("span", null, arithmetic(penalty)),
      ),
      h(
        "span",
        { class: "score" },
        h("b", null, figure(penalty.total)),
        totalText(view.totals[seat]),
      ),
    );
  });
  return h("ul", { class: "results" }, rows);
}

/** @type {(view: Props["store"]["view"], seat: number) => import("preact").ComponentChild} */
const guestTag = (view, seat) =>
  view.seats[seat].guest && h("span", { class: "tag" }, gettext("Guest"));

/** @param {number} total */
const totalText = (total) => format(gettext("total {total}"), { total: figure(total) });

/** @param {Props["store"]} store */
function matchTitle({ view, session }) {
  const places = view.outcome?.places;
  if (!places) return gettext("The match is void, and no rating moves");
  const winners = SEATS.filter((seat) => places[seat] === 1);
  if (winners.length === SEATS.length) return gettext("The match is a draw");
  if (winners.includes(session.seat ?? -1)) return gettext("You won the match!");
  const names = winners.map((seat) => seatName(view, seat)).join(", ");
  return format(gettext("{names} won the match"), { names });
}

/** @param {Props} props */
function Standings({ store }) {
  const { view, session } = store;
  const { places, changes } = view.outcome ?? {};
  const order = [...SEATS].sort((a, b) => (places ? places[a] - places[b] : 0));
  const rows = order.map((seat) => {
    const change = changes?.[seat] ?? null;
    const team = figure(view.totals[seat] + view.totals[(seat + 2) % 4]);
    return h(
      "li",
      { class: classes(places?.[seat] === 1 && "is-winner", seat === session.seat && "is-me") },
      places && h("span", { class: "place", "data-place": places[seat] }, places[seat]),
      h("bdi", { class: "who" }, seatName(view, seat), guestTag(view, seat)),
      playerButton(store, seat, "tool-button", icon("person")),
      change !== null &&
        h(
          "span",
          { class: classes("score", "change", change < 0 && "is-loss") },
          h("b", null, signed(change)),
          gettext("Rating"),
        ),
      h(
        "span",
        { class: "score" },
        h("b", null, figure(view.totals[seat])),
        view.partners ? format(gettext("team {total}"), { total: team }) : gettext("Total"),
      ),
    );
  });
  return h("ol", { class: "results is-final" }, rows);
}

/** @param {Props} props */
function Readiness({ store }) {
  const { view, bottom, canPlay, options } = store;
  const isReady = view.ready[bottom];
  const ready = {
    class: "table-button is-primary",
    "aria-pressed": isReady,
    onClick: () => isReady || request(store, "ready"),
  };
  return [
    options.clock &&
      store.session.isLive &&
      view.deadline &&
      h("span", { class: "next-deal" }, gettext("Next hand in"), h(Clock, { store })),
    canPlay && control("ready", ready, isReady && icon("tick"), gettext("I am ready")),
  ];
}

/** @param {Props} props */
function Onwards({ store: { view, options } }) {
  const replay = `/matches/${options.code}/hands/1/`;
  return [
    options.code &&
      options.replay &&
      view.results.length > 0 &&
      h("a", { class: "table-button", href: replay }, gettext("Watch the replay")),
    adopt(options.extras?.matchEnd),
    h("a", { class: "table-button is-primary", href: options.exit.path }, options.exit.label),
  ];
}
