/** The hand's number and the table's rules. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { ruleLabels } from "../rule-labels.js";

/** @typedef {import("./parts.js").Props} Props */

/** @param {Props} props */
export function Facts({ store: { view } }) {
  const options = [
    view.partners ? gettext("Partners") : gettext("Solo"),
    ...ruleLabels(view),
    view.rated
      ? gettext("Rated")
      : view.friendly || view.open_bots
        ? gettext("Friendly")
        : gettext("Practice"),
  ];
  return h(
    "div",
    { class: "facts" },
    h("h1", null, format(gettext("Hand {hand}/{hands}"), { hand: view.hand, hands: view.hands })),
    h("p", null, options.join(" · ")),
  );
}
