/** Hesapla: what the rack is worth as it lies, and where aids are allowed at its best. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { tally, validGroups } from "../rack/tally.js";
import { pairsText, shortCount } from "../words.js";
import { control } from "./parts.js";
import { TileRow } from "./tile.js";

/** @param {import("./parts.js").Props & {best: import("../play/store.js").Best}} props */
export function Count({ store, best }) {
  const { view, rack, bottom } = store;
  const lying = tally(validGroups(rack.arrangement, view));
  const sum = (/** @type {number} */ total) =>
    format(gettext("{total} points (short count: {short})"), { total, short: shortCount(total) });

  /** @type {(kind: "melds" | "pairs", have: number, heading: string, label: string) => import("preact").ComponentChild} */
  const section = (kind, have, heading, label) => {
    const missing = view.needs[bottom][kind] - have - (view.turn === bottom ? view.laid[kind] : 0);
    const verdict =
      missing > 0
        ? format(gettext("{missing} short of opening"), { missing })
        : gettext("Enough to open");
    const onClick = () => {
      rack.arrange(best[kind]);
      store.refresh({ dialog: null });
    };
    return h(
      "div",
      { class: "count", "data-count": kind },
      h("p", null, h("b", null, heading), !view.openings[bottom] && h("span", null, verdict)),
      h(
        "div",
        null,
        best[kind].map((tiles) => h(TileRow, { tiles, okey: view.okey })),
      ),
      have > 0 && store.isAided && control(`use-${kind}`, { onClick }, label),
    );
  };
  return [
    section("melds", best.value, sum(best.value), gettext("Sort melds")),
    section("pairs", best.pairs.length, pairsText(best.pairs.length), gettext("Sort pairs")),
    store.isAided &&
      h(
        "p",
        null,
        format(gettext("As your rack lies now: {melds}, {pairs}."), {
          melds: sum(lying.melds),
          pairs: pairsText(lying.pairs),
        }),
      ),
  ];
}
