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

/** @param {{verdict: import("../fairness/check.js").Verdict | undefined}} props */
export function Verdict({ verdict }) {
  if (!verdict) return null;
  const { failed, unchecked } = verdict;
  const kind = failed.length ? "unfair" : unchecked.length ? "unsure" : "fair";
  const parts = (failed.length ? failed : unchecked).map((part) => PARTS[part]).join(", ");
  const doubt =
    failed.join() === "nonce" && gettext("Another device of yours may have replaced it.");
  return h(
    "p",
    { class: "verdict", "data-verdict": kind },
    icon(kind),
    h(
      "span",
      null,
      [format(TEXTS[kind], { parts }), doubt, ""].filter((text) => text !== false).join(" "),
      h("a", { href: "/fairness/", target: "_blank" }, gettext("How it works")),
    ),
  );
}
