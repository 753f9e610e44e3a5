/** The four pockets and what was thrown there, the stock, the indicator and the okey. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { tapLeftPocket, tapOwnPocket } from "../play/handling.js";
import { closeUpOf, lookInto, pocketTitle, stopLooking } from "../play/looking.js";
import { play } from "../play/moves.js";
import { HIDDEN, tileOf } from "../tiles.js";
import { seatName, tileName } from "../words.js";
import { classes, closer, control, icon } from "./parts.js";
import { SIDES } from "./seat.js";
import { Tile, TileRow } from "./tile.js";

/** @typedef {import("./parts.js").Props} Props */

/**
 * Whether a pocket bore its move's word as the finger came down. The turn may come before it lifts.
 * @type {WeakMap<Props["store"], boolean>}
 */
const wasArmed = new WeakMap();

/**
 * A pile that the player can use.
 * @param {Props["store"]} store
 * @param {{kind: string, verb: string, onClick: (event: MouseEvent) => void}} use
 * @param {{class: string, "aria-label": string, "data-pocket"?: number, onPointerDown?: () => void}} props
 * @param {...import("preact").ComponentChildren} children
 */
function pile(store, { kind, verb, onClick }, props, ...children) {
  const isLit = store.session.allows(kind) && store.session.isSettled;
  const look = classes(props.class, isLit && "is-lit", store.ui.hint?.do === kind && "is-hinted");
  const label = `${verb}. ${props["aria-label"]}`;
  return control(kind, { ...props, class: look, "aria-label": label, onClick }, ...children);
}

/**
 * The move of the player's left or own pocket. `isArmed` says that a tap would make it now.
 * @type {(store: Props["store"], side: string) => {kind: string, verb: string, isArmed: boolean, act: (store: Props["store"]) => void} | null}
 */
function useOf({ canPlay, session, ui, view }, side) {
  if (canPlay && side === "bottom") {
    const isArmed = ui.held.length === 1 && session.mayAllow("discard");
    return { kind: "discard", verb: gettext("Throw"), isArmed, act: tapOwnPocket };
  }
  if (!canPlay || side !== "left") return null;
  const isReturning = ui.held.length === 1 && tileOf(ui.held[0]) === view.taken;
  const verb = isReturning ? gettext("Give back") : gettext("Take");
  return { kind: "take", verb, isArmed: isReturning || session.allows("take"), act: tapLeftPocket };
}

/**
 * A tap looks into it, unless it bears the word for a move. Those two pockets have an eye beside
 * them, which only ever looks.
 * @param {Props & {seat: number}} props
 */
export function Pocket({ store, seat }) {
  const { view, bottom } = store;
  const side = SIDES[(seat - bottom + 4) % 4];
  const tiles = view.pockets[seat];
  const top = tiles.at(-1);
  const label = format(gettext("{name}'s pocket: {tile}"), {
    name: seatName(view, seat),
    // Voice control passes over brackets, and must hear the number that the button shows.
    tile: top ? tileName(top, view.okey).replace(/ \((.*)\)/, ", $1") : gettext("empty"),
  });
  const props = {
    class: classes("pocket", tiles.length > 1 && "is-deep"),
    "aria-label": label,
    "data-pocket": seat,
  };
  const tile = top && h(Tile, { key: tiles.length, tile: top, okey: view.okey });
  const looking = {
    "aria-expanded": closeUpOf(store).pocket === seat,
    onClick: () => lookInto(store, seat),
  };
  const use = useOf(store, side);
  const well = { class: `well of-${side}` };
  if (!use) return h("div", well, control("look", { ...props, ...looking }, tile));
  // By keyboard it is always the move, so that it says why that cannot be made.
  const onClick = (/** @type {MouseEvent} */ { detail }) => {
    if (!detail || (use.isArmed && wasArmed.get(store) !== false)) return use.act(store);
    lookInto(store, seat);
    // With no one tile in hand, this only says how to throw.
    if (!use.isArmed && store.session.allows(use.kind)) use.act(store);
  };
  const onPointerDown = () => wasArmed.set(store, use.isArmed);
  const eye = { ...looking, class: "eye", "aria-label": pocketTitle(store, seat) };
  return h(
    "div",
    well,
    pile(store, { ...use, onClick }, { ...props, onPointerDown }, tile),
    control("look", eye, icon("eye")),
    use.isArmed && h("span", { class: "tag is-verb", "aria-hidden": "true" }, use.verb),
  );
}

/**
 * All that lies in the pocket that is looked into, the latest last.
 * @param {Props} props
 */
export function Thrown({ store }) {
  const { view, bottom } = store;
  const { pocket } = closeUpOf(store);
  if (pocket === undefined) return null;
  const tiles = view.pockets[pocket];
  const title = pocketTitle(store, pocket);
  return h(
    "div",
    {
      class: `thrown near-${SIDES[(pocket - bottom + 4) % 4]}`,
      role: "group",
      "aria-label": title,
      "data-thrown": pocket,
      style: { "--count": tiles.length },
      onClick: () => stopLooking(store),
    },
    h("b", null, title),
    tiles.length
      ? h(TileRow, { tiles, okey: view.okey })
      : h("p", null, gettext("No tile lies here.")),
    closer("close-pocket", () => stopLooking(store)),
  );
}

/** @param {Props} props */
export function Middle({ store }) {
  const { stock, indicator, okey } = store.view;
  const draw = { kind: "draw", verb: gettext("Draw"), onClick: () => play(store, { do: "draw" }) };
  const label = format(gettext("Tiles in the stock: {count}"), { count: stock });
  const props = { class: classes("stock", stock > 1 && "is-deep"), "aria-label": label };
  const faces = [
    stock > 0 && h(Tile, { tile: HIDDEN }),
    h("span", { class: "stock-count" }, stock),
  ];
  /** @type {(caption: string, tile: string) => import("preact").VNode<any>} */
  const shown = (caption, tile) =>
    h("span", { class: "shown" }, h("span", null, caption), h(TileRow, { tiles: [tile], okey }));
  return h(
    "div",
    { class: "middle" },
    store.canPlay ? pile(store, draw, props, faces) : h("div", { ...props, role: "img" }, faces),
    shown(gettext("Indicator"), indicator),
    shown("Okey", okey),
  );
}
