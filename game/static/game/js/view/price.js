/** What the tile in the player's hand costs them if the next seat opens with it. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { priceOfThrowing } from "../play/risks.js";
import { HIDDEN, tileOf } from "../tiles.js";

/** @param {import("./parts.js").Props} props */
export function Price({ store }) {
  const { view, ui, session } = store;
  const pieces = ui.drag?.pieces ?? ui.held;
  const tile = pieces.length === 1 ? tileOf(pieces[0]) : HIDDEN;
  const mayThrow = store.isAided && tile !== HIDDEN && session.allows("discard");
  const price = mayThrow && priceOfThrowing(view, tile);
  const text = price && format(gettext("+{melds} if they open"), price);
  return h("div", { class: "price", role: "status" }, text && h("span", null, text));
}
