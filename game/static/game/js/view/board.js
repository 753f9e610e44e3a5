/** The middle of the table: its melds, all or one area's shown large, and where the held tile can go. */

import { format, gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { layoutCloseUp } from "../board/close-up.js";
import { layoutBoard } from "../board/layout.js";
import { allTargets, boxesOf, targetsFor } from "../board/targets.js";
import { actionAt, aimOnBoard, zoneAt } from "../input/aim.js";
import { focusCursor } from "../input/keyboard.js";
import { putOnTable } from "../play/handling.js";
import { closeUpOf, enlarge, stopLooking } from "../play/looking.js";
import { readGroup } from "../rack/reading.js";
import { tileOf } from "../tiles.js";
import { tilesName } from "../words.js";
import { Areas, styleOf, ZoneButtons } from "./areas.js";
import { classes } from "./parts.js";
import { Tile } from "./tile.js";

/** @typedef {import("../board/layout.js").Box} Box */

/** The pixels at the right of a close-up that its buttons take. */
const CLOSE_UP_TOOLS = 38;

/** @type {Record<string, string>} */
const TARGET_LABELS = {
  low: gettext("Lay off before {tiles}"),
  high: gettext("Lay off after {tiles}"),
  swap: gettext("Take the okey from {tiles}"),
};

/** @extends {Component<import("./parts.js").Props, {width: number, height: number}>} */
export class Board extends Component {
  state = { width: 0, height: 0 };
  /** @type {import("../board/layout.js").Layout | undefined} */
  #layout;
  /** @type {unknown[]} What it was made from. */
  #inputs = [];
  #lastCarried = "";
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.setState({ width: contentRect.width, height: contentRect.height });
  });

  /** The pieces that the player is about to put somewhere. */
  get #carried() {
    const { drag, held } = this.props.store.ui;
    return drag?.pieces ?? held;
  }

  get #placesOfCarried() {
    const { view, session, rack, isAided } = this.props.store;
    const [piece, other] = this.#carried;
    const isReady = !other && session.allows("lay_off") && rack.slots.includes(piece);
    return isReady ? (isAided ? targetsFor : allTargets)(view.melds, tileOf(piece), view.okey) : [];
  }

  /** @param {number} meld */
  #zoneOf = (meld) => this.#layout?.zones.findIndex(({ melds }) => melds.includes(meld)) ?? 0;

  componentDidMount() {
    this.#observer.observe(/** @type {Element} */ (this.base));
  }

  /** A close-up follows a tile that is picked up, if that has its places in another area. */
  componentDidUpdate() {
    const { store } = this.props;
    const [piece] = this.#carried;
    const { zone } = closeUpOf(store);
    if (piece === this.#lastCarried) return;
    this.#lastCarried = piece;
    const zones = this.#placesOfCarried.map(({ meld }) => this.#zoneOf(meld));
    if (zone !== undefined && zones.length && !zones.includes(zone)) enlarge(store, zones[0]);
  }

  componentWillUnmount() {
    this.#observer.disconnect();
  }

  /** @param {MouseEvent} event */
  #onClick = (event) => {
    const { store } = this.props;
    const { held } = store.ui;
    const [board, target] = /** @type {Element[]} */ ([event.currentTarget, event.target]);
    const point = { x: event.clientX, y: event.clientY };
    if (!held.length && closeUpOf(store).pocket !== undefined) return stopLooking(store);
    const pressed = target.getAttribute("data-zone");
    const zone = event.detail ? zoneAt(board, point, held.length) : pressed ? +pressed : undefined;
    if (zone !== undefined) return enlarge(store, zone);
    if (!held.length) return stopLooking(store);
    putOnTable(store, held, actionAt(event.detail ? aimOnBoard(board, point) : target));
    if (!event.detail) focusCursor(document, store);
  };

  render() {
    const { store } = this.props;
    const { view, ui } = store;
    const { width, height } = this.state;
    const props = { class: "board", role: "group", "aria-label": gettext("Melds on the table") };
    if (width < 100 || height < 30) return h("div", props);
    const layout = this.#layOut();
    const { zone = -1 } = closeUpOf(store);
    const shown = layout.zones[zone]?.melds ?? [];
    const places = shown.length ? this.#closeUp(shown, layout.cell) : layout.places;
    const cell = places[shown[0]]?.width ?? layout.cell;
    const look = classes("board", shown.length > 0 && "is-close-up");
    return h(
      "div",
      { ...props, class: look, style: { "--cell": `${cell}px` }, onClick: this.#onClick },
      h(Areas, { layout }),
      h(ZoneButtons, { store, layout, open: shown.length ? zone : -1 }),
      view.melds.map(({ tiles, closed }, index) => {
        if (!places[index]) return null;
        const { x, y, width, height } = places[index];
        return h(
          "div",
          {
            class: classes("meld", ui.hint?.meld === index && "is-hinted"),
            role: "img",
            "aria-label": tilesName(tiles, view.okey),
            "data-meld": index,
            "data-closed": closed?.join(" "),
            style: {
              left: `${x}px`,
              top: `${y}px`,
              "--tile-width": `${width}px`,
              "--tile-height": `${height}px`,
            },
          },
          tiles.map((tile) => h(Tile, { tile, okey: view.okey })),
        );
      }),
      this.#targets(places),
    );
  }

  #layOut() {
    const { melds } = this.props.store.view;
    const { width, height } = this.state;
    const inputs = [melds, width, height];
    // A message takes some height for a moment, but another width is another screen.
    const before = width === this.#inputs[1] ? this.#layout : undefined;
    if (!this.#layout || inputs.some((input, index) => input !== this.#inputs[index]))
      this.#layout = layoutBoard(melds, width, height, before);
    this.#inputs = inputs;
    return this.#layout;
  }

  /**
   * The places of these melds alone, by their index.
   * @param {number[]} shown
   * @param {number} cell
   */
  #closeUp(shown, cell) {
    const { width, height } = this.state;
    const melds = shown.map((index) => this.props.store.view.melds[index]);
    const room = width - Math.max(CLOSE_UP_TOOLS, width / 20);
    const boxes = layoutCloseUp(melds, room, height - 4, Math.max(44, cell * 1.6));
    /** @type {Box[]} */
    const places = [];
    for (const [at, box] of boxes.entries()) places[shown[at]] = { ...box, y: box.y + 2 };
    return places;
  }

  /** @param {Box[]} places */
  #targets(places) {
    const { view, session, isAided } = this.props.store;
    const pieces = this.#carried;
    if (pieces.length > 1) {
      const kind = pieces.length === 2 ? "lay_pairs" : "lay";
      const label = gettext("Lay the selected group");
      const props = { class: "target is-whole", "data-target": kind, "aria-label": label };
      return (
        session.allows(kind) &&
        (!isAided || readGroup(pieces.map(tileOf), view)) &&
        h("button", props)
      );
    }
    const targets = this.#placesOfCarried.filter(({ meld }) => places[meld]);
    return boxesOf(targets, places).map((box, index) => {
      const { action, meld } = targets[index];
      const tiles = tilesName(view.melds[meld].tiles, view.okey);
      return h("button", {
        class: "target",
        "data-target": action.do,
        "data-for": meld,
        "data-in": this.#zoneOf(meld),
        "data-end": action.end,
        "aria-label": format(TARGET_LABELS[action.end ?? "swap"], { tiles }),
        style: styleOf(box),
      });
    });
  }
}
