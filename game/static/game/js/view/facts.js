/** The hand's number and the table's rules: in short on a button, and in full in its dialog. */

import { format, gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { differences, ruleSummary, rulesOn, ruleTags } from "../rule-labels.js";
import { recall, remember } from "../storage.js";
import { control } from "./parts.js";

/** @typedef {import("./parts.js").Props} Props */

const NEWS_MS = 10_000;

/** @param {Props["store"]} store */
const open = (store) => store.update({ dialog: { kind: "rules" } });

/** @param {Props["store"]["view"]} view */
function stakes(view) {
  if (view.rated) return gettext("Rated");
  const isFriendly = view.friendly || view.open_bots || view.occasion;
  return isFriendly ? gettext("Friendly") : gettext("Practice");
}

/** @param {Props["store"]} store */
const basics = ({ view, options }) => [
  view.partners ? gettext("Partners") : gettext("Solo"),
  options.label ?? stakes(view),
];

/** @param {Props} props */
export function Facts({ store }) {
  const { view } = store;
  const lines = [basics(store), ruleTags(view)].filter((line) => line.length);
  const button = control(
    "rules",
    { class: "facts-button", "aria-haspopup": "dialog", onClick: () => open(store) },
    h("b", null, format(gettext("Hand {hand}/{hands}"), { hand: view.hand, hands: view.hands })),
    lines.map((line) => [" ", h("span", null, line.join(" · "))]),
  );
  return h("div", { class: "facts" }, h("h1", null, button));
}

/** @param {Props} props */
export function TableRules({ store }) {
  const { view } = store;
  const seconds = format(gettext("{seconds} seconds a turn"), { seconds: view.turn_seconds });
  const rules = rulesOn(view).map(({ label, hint }) =>
    h("div", null, h("dt", null, label), h("dd", null, hint)),
  );
  return [
    h(
      "p",
      null,
      `${[...basics(store), ...(store.options.clock ? [seconds] : [])].join(" · ")}. `,
      rules.length
        ? gettext("It adds these to the standard game:")
        : gettext("This table plays the standard game."),
    ),
    rules.length > 0 && h("dl", { class: "table-rules" }, rules),
  ];
}

/** In a tab of its own, so that the table stays connected. */
export const rulesLink = (chapter = "") =>
  h(
    "a",
    { class: "table-button", href: `/rules/${chapter}`, target: "_blank" },
    gettext("All the rules"),
  );

/** @param {Props["store"]} store */
const newsKey = ({ options }) => `match:${options.code}:rules-told`;

/** @param {Props["store"]} store */
export const hasRulesNews = (store) =>
  store.canPlay &&
  !!store.options.code &&
  !store.view.outcome &&
  differences(store.view).length > 0 &&
  !recall(newsKey(store));

/**
 * Says once a match that the table differs, for whoever sat down without seeing its waiting room.
 * @extends {Component<Props>}
 */
export class RulesNews extends Component {
  #timer = 0;

  #end = () => {
    remember(newsKey(this.props.store), true);
    this.props.store.update({});
  };

  componentDidMount() {
    this.#timer = setInterval(() => document.hidden || this.#end(), NEWS_MS);
  }

  componentWillUnmount() {
    clearInterval(this.#timer);
  }

  render() {
    const { store } = this.props;
    const onClick = () => {
      this.#end();
      open(store);
    };
    const text = format(gettext("At this table: {rules}"), { rules: ruleSummary(store.view) });
    return h(
      "p",
      { class: "rules-news" },
      h("span", null, text),
      control("rules-news", { onClick }, gettext("Rules")),
    );
  }
}
