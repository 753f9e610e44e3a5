/** The browser's own check of a deal, in plain words. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { icon } from "./parts.js";

const PARTS = {
  secret: gettext("the revealed secret"),
  commitment: gettext("the seal given before the deal"),
  starter: gettext("who starts"),
  nonce: gettext("your share in the shuffle"),
  indicator: gettext("the indicator"),
  rack: gettext("the rack you were dealt"),
};

const TEXTS = {
  fair: gettext("Your browser repeated the shuffle: this deal was fair."),
  unsure: gettext("No mismatch found, but this browser was not there to check: {parts}."),
  unfair: gettext("This deal failed your browser's check. What does not match: {parts}."),
};

/** @typedef {import("../fairness/check.js").Verdict | undefined} Check */

/** @param {Check} verdict */
export const hasFailed = (verdict) => !!verdict?.failed.length;

/**
 * A small mark that opens into its explanation, or an alarm if the check failed.
 * @param {{verdict: Check, hand: number}} props
 */
export function Verdict({ verdict, hand }) {
  if (!verdict) return null;
  const { failed, unchecked } = verdict;
  const kind = failed.length ? "unfair" : unchecked.length ? "unsure" : "fair";
  const parts = (failed.length ? failed : unchecked).map((part) => PARTS[part]).join(", ");
  const doubt =
    failed.join() === "nonce" && gettext("Another device of yours may have replaced it.");
  const text = [format(TEXTS[kind], { parts }), doubt].filter(Boolean).join(" ");
  const explanation = h(
    "p",
    null,
    `${format(gettext("Hand {hand}: {ending}"), { hand, ending: text })} `,
    h("a", { href: "/fairness/", target: "_blank" }, gettext("How it works")),
  );
  const props = { class: "verdict", "data-verdict": kind };
  if (failed.length) return h("div", { ...props, role: "alert" }, icon(kind), explanation);
  const label = gettext("The deal's check");
  const mark = h("summary", { "aria-label": label, title: label }, icon(kind));
  return h("details", props, mark, explanation);
}
