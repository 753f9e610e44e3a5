/** The end of a hand or of the match: who won and what it cost the player, and then the details. */

import { format, gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { request } from "../play/moves.js";
import { figure, finishLines, finishText, scorerName, seatName, signed } from "../words.js";
import { Clock } from "./clock.js";
import { adopt, classes, control, icon } from "./parts.js";
import { isOneHand, Penalties, SEATS, Standings } from "./results.js";
import { hasFailed, Verdict } from "./verdict.js";

/** @typedef {import("./parts.js").Props} Props */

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
    const isSingle = isOneHand(view);
    const isOfHand = result && (!view.outcome || this.state.showsLastHand);
    const showsRacks = isOfHand || isSingle;
    const ending = result && finishText(view, result);
    const [title, more] = isOfHand
      ? finishLines(view, result)
      : [matchTitle(store), ending && format(gettext("Last hand: {ending}"), { ending })];
    // The match's end recalls any deal that failed its check.
    const failed = view.results.findIndex((_, index) => hasFailed(ui.verdicts[index + 1])) + 1;
    const hand = (!isOfHand && failed) || view.hand;
    const verdict = h(Verdict, { key: title, verdict: ui.verdicts[hand], hand });
    const isAlarm = hasFailed(ui.verdicts[hand]);
    const flip = () => this.setState({ showsLastHand: !isOfHand });
    const peek = () => store.update({ isPeeking: true });
    return h(
      "section",
      {
        class: classes("ending", view.outcome && "is-last"),
        "data-ending": isOfHand ? "hand" : "match",
        "aria-label": title,
        tabIndex: -1,
      },
      isAlarm && verdict,
      h(
        "div",
        { class: "lead" },
        h(
          "h2",
          { class: classes(title.length > 32 && "is-long") },
          title,
          more && [
            h("span", { class: "visually-hidden" }, isOfHand ? ": " : " "),
            h("span", { class: "more" }, isSingle ? ending : more),
          ],
        ),
        h(OwnScore, { store, result: showsRacks ? result : undefined }),
      ),
      showsRacks ? h(Penalties, { store, result }) : h(Standings, { store }),
      h(
        "div",
        { class: "ending-buttons" },
        view.outcome && adopt(store.options.extras?.matchEnd),
        h(
          "div",
          { class: "ending-ways" },
          !isAlarm && verdict,
          view.outcome &&
            result &&
            !isSingle &&
            control(
              "flip",
              { onClick: flip },
              isOfHand ? gettext("Standings") : gettext("Last hand"),
            ),
          showsRacks && control("peek", { onClick: peek }, gettext("See the table")),
          view.outcome ? h(Onwards, { store }) : h(Readiness, { store }),
        ),
      ),
    );
  }
}

/**
 * The player's score in a hand, or without a `result` their place in the match.
 * @param {Props & {result?: import("../types.js").Result}} props
 */
function OwnScore({ store: { view, session }, result }) {
  const { seat } = session;
  const place = seat !== null && view.outcome?.places?.[seat];
  if (seat === null) return null;
  // Whoever sat down between two hands did not play this one.
  if (result ? scorerName(view, result, seat) !== seatName(view, seat) : !place) return null;
  const score = result?.penalties[seat].total;
  const change = result ? null : (view.outcome?.changes?.[seat] ?? null);
  const total = view.totals[seat] + (view.partners ? view.totals[(seat + 2) % 4] : 0);
  const sum = view.partners ? gettext("team {total}") : gettext("total {total}");
  return h(
    "p",
    { class: classes("own-score", (score === undefined ? place === 1 : score < 0) && "is-credit") },
    h("span", null, result ? gettext("Your score") : gettext("Your place")),
    h("b", null, score === undefined ? `${place}.` : signed(score)),
    h(
      "span",
      null,
      (view.partners || !isOneHand(view)) &&
        h("small", null, format(sum, { total: figure(total) })),
      change !== null && h("small", null, `${gettext("Rating")} ${signed(change)}`),
    ),
  );
}

/** @param {Props["store"]} store */
const lapseOf = ({ view, session, options }) =>
  view.outcome?.places || session.seat === null ? null : options.lapse;

/** @param {Props["store"]} store */
function matchTitle(store) {
  const { view, session, options } = store;
  const places = view.outcome?.places;
  if (!places) return lapseOf(store)?.title ?? gettext("The match is void, and no rating moves");
  if (options.ended) return options.ended;
  const winners = SEATS.filter((seat) => places[seat] === 1);
  if (winners.length === SEATS.length) return gettext("The match is a draw");
  if (winners.includes(session.seat ?? -1)) return gettext("You won the match!");
  const names = new Intl.ListFormat(document.documentElement.lang).format(
    winners.map((seat) => seatName(view, seat)),
  );
  return format(gettext("{names} won the match"), { names });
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
function Onwards({ store }) {
  const { view, options } = store;
  const exit = lapseOf(store) ?? options.exit;
  const replay = `/matches/${options.code}/hands/1/`;
  return [
    options.code &&
      options.replay &&
      view.results.length > 0 &&
      h("a", { class: "table-button", href: replay }, gettext("Watch the replay")),
    h("a", { class: "table-button is-primary", href: exit.path }, exit.label),
  ];
}
