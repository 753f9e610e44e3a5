/** The four pockets, the stock, and the indicator with the okey that it makes. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { tapLeftPocket, tapOwnPocket } from "../play/handling.js";
import { play } from "../play/moves.js";
import { HIDDEN } from "../tiles.js";
import { seatName, tileName } from "../words.js";
import { classes, control } from "./parts.js";
import { SIDES } from "./seat.js";
import { Tile, TileRow } from "./tile.js";

/** @typedef {import("./parts.js").Props} Props */

/**
 * A pile that is a button for the player who can use it, and a picture for everyone else.
 * @param {Props["store"]} store
 * @param {{kind: string, verb: string, onClick: () => void} | null} use
 * @param {{class: string, "aria-label": string, "data-pocket"?: number}} props
 * @param {...import("preact").ComponentChildren} children
 */
function pile(store, use, props, ...children) {
  if (!use || !store.canPlay) return h("div", { ...props, role: "img" }, ...children);
  const { kind, verb, onClick } = use;
  const isLit = store.session.allows(kind) && store.session.isSettled;
  const look = classes(props.class, isLit && "is-lit", store.ui.hint?.do === kind && "is-hinted");
  const label = `${verb}. ${props["aria-label"]}`;
  return control(kind, { ...props, class: look, "aria-label": label, onClick }, ...children);
}

/** @param {Props & {seat: number}} props */
export function Pocket({ store, seat }) {
  const { view, bottom } = store;
  const side = SIDES[(seat - bottom + 4) % 4];
  const tiles = view.pockets[seat];
  const top = tiles.at(-1);
  const label = format(gettext("{name}'s pocket: {tile}"), {
    name: seatName(view, seat),
    tile: top ? tileName(top, view.okey) : gettext("empty"),
  });
  const take = { kind: "take", verb: gettext("Take"), onClick: () => tapLeftPocket(store) };
  const discard = { kind: "discard", verb: gettext("Throw"), onClick: () => tapOwnPocket(store) };
  return pile(
    store,
    side === "left" ? take : side === "bottom" ? discard : null,
    {
      class: classes("pocket", `of-${side}`, tiles.length > 1 && "is-deep"),
      "aria-label": label,
      "data-pocket": seat,
    },
    top && h(Tile, { key: tiles.length, tile: top, okey: view.okey }),
  );
}

/** @param {Props} props */
export function Middle({ store }) {
  const { stock, indicator, okey } = store.view;
  const draw = { kind: "draw", verb: gettext("Draw"), onClick: () => play(store, { do: "draw" }) };
  const label = format(gettext("Tiles in the stock: {count}"), { count: stock });
  /** @type {(caption: string, tile: string) => import("preact").VNode<any>} */
  const shown = (caption, tile) =>
    h("span", { class: "shown" }, h("span", null, caption), h(TileRow, { tiles: [tile], okey }));
  return h(
    "div",
    { class: "middle" },
    pile(
      store,
      draw,
      { class: classes("stock", stock > 1 && "is-deep"), "aria-label": label },
      stock > 0 && h(Tile, { tile: HIDDEN }),
      h("span", { class: "stock-count" }, stock),
    ),
    shown(gettext("Indicator"), indicator),
    shown("Okey", okey),
  );
}
