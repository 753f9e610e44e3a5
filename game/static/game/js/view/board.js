/** The middle of the table: its areas, the melds in them, and where the held tile can go. */

import { format, gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { layoutBoard } from "../board/layout.js";
import { boxesOf, targetsFor } from "../board/targets.js";
import { actionAt, aimOnBoard } from "../input/aim.js";
import { focusCursor } from "../input/keyboard.js";
import { putOnTable } from "../play/handling.js";
import { readGroup } from "../rack/reading.js";
import { HIGHEST, tileOf } from "../tiles.js";
import { tilesName } from "../words.js";
import { classes } from "./parts.js";
import { Tile } from "./tile.js";

/** @typedef {import("../board/layout.js").Box} Box */

const NUMBERS = Array.from({ length: HIGHEST }, (_, index) => index + 1);

/** @type {Record<string, string>} */
const TARGET_LABELS = {
  low: gettext("Lay off before {tiles}"),
  high: gettext("Lay off after {tiles}"),
  swap: gettext("Take the okey from {tiles}"),
};

/** @param {Box} box */
const styleOf = ({ x, y, width, height }) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

/** @extends {Component<import("./parts.js").Props, {width: number, height: number}>} */
export class Board extends Component {
  state = { width: 0, height: 0 };
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.setState({ width: contentRect.width, height: contentRect.height });
  });

  /** The pieces that the player is about to put somewhere. */
  get #carried() {
    const { drag, held } = this.props.store.ui;
    return drag?.pieces ?? held;
  }

  componentDidMount() {
    this.#observer.observe(/** @type {Element} */ (this.base));
  }

  componentWillUnmount() {
    this.#observer.disconnect();
  }

  /** @param {MouseEvent} event */
  #onClick = ({ target, currentTarget, detail, clientX: x, clientY: y }) => {
    const { store } = this.props;
    if (!store.ui.held.length) return;
    const aimed = detail ? aimOnBoard(/** @type {Element} */ (currentTarget), { x, y }) : target;
    putOnTable(store, store.ui.held, actionAt(/** @type {Element} */ (aimed)));
    if (!detail) focusCursor(document, store);
  };

  render() {
    const { view, ui } = this.props.store;
    const { width, height } = this.state;
    const props = { class: "board", role: "group", "aria-label": gettext("Melds on the table") };
    if (width < 100 || height < 50) return h("div", props);
    const { cell, large, small, places } = layoutBoard(view.melds, width, height);
    const isEmpty = (/** @type {Box} */ area) =>
      !places.some(
        ({ x, y }) =>
          x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height,
      );
    const numbers = () => NUMBERS.map((number) => h("span", { "data-number": number }));
    return h(
      "div",
      { ...props, style: { "--cell": `${cell}px` }, onClick: this.#onClick },
      large.map((box) => h("div", { class: "area is-large", style: styleOf(box) }, numbers())),
      small.map((box) =>
        h("div", {
          class: "area",
          "data-name": isEmpty(box) ? gettext("Pair") : "",
          style: styleOf(box),
        }),
      ),
      view.melds.map(({ tiles }, index) => {
        const { x, y, width, height } = places[index];
        return h(
          "div",
          {
            class: classes("meld", ui.hint?.meld === index && "is-hinted"),
            role: "img",
            "aria-label": tilesName(tiles, view.okey),
            "data-meld": index,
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

  /** @param {Box[]} places */
  #targets(places) {
    const { view, session, rack } = this.props.store;
    const pieces = this.#carried;
    if (pieces.length > 1) {
      const kind = pieces.length === 2 ? "lay_pairs" : "lay";
      const label = gettext("Lay the selected group");
      const props = { class: "target is-whole", "data-target": kind, "aria-label": label };
      return session.allows(kind) && readGroup(pieces.map(tileOf), view) && h("button", props);
    }
    if (!session.allows("lay_off") || !rack.slots.includes(pieces[0])) return null;
    const targets = targetsFor(view.melds, tileOf(pieces[0]), view.okey);
    return boxesOf(targets, places).map((box, index) => {
      const { action, meld } = targets[index];
      const tiles = tilesName(view.melds[meld].tiles, view.okey);
      return h("button", {
        class: "target",
        "data-target": action.do,
        "data-for": meld,
        "data-end": action.end,
        "aria-label": format(TARGET_LABELS[action.end ?? "swap"], { tiles }),
        style: styleOf(box),
      });
    });
  }
}
