/** What the table tells the player: a banner, one notice under it, and each move aloud. */

import { h } from "../../../site/js/preact.js";
import { banner } from "./banner.js";
import { hasRulesNews, RulesNews } from "./facts.js";
import { MissedLine } from "./missed.js";
import { closer } from "./parts.js";

/** @param {import("./parts.js").Props} props */
export function Messages({ store }) {
  const { session, ui } = store;
  const standing = banner(store);
  const hasMissed = session.missed.length > 0 && session.isLive;
  const hasNews = !standing && hasRulesNews(store);
  // Passing news never takes the place of what the player may be reading.
  const isHushed = ui.notice?.tone === "headline" && (standing || hasMissed || hasNews);
  const notice = isHushed ? null : ui.notice;
  const close = closer("close-hint", () => store.update({ notice: null, hint: null }));
  return h(
    "div",
    { class: "messages" },
    h("div", { role: "status" }, standing),
    h(
      "div",
      { role: "alert" },
      notice
        ? h(
            "p",
            { class: "table-notice", "data-tone": notice.tone },
            h("span", null, notice.text),
            notice.tone === "hint" && close,
          )
        : hasMissed
          ? h(MissedLine, { store })
          : hasNews && h(RulesNews, { store }),
    ),
    h(
      "div",
      { class: "visually-hidden", role: "log" },
      ui.spoken.map(({ id, text }) => h("p", { key: id }, text)),
    ),
  );
}
