/** The areas under the melds, and the buttons that show one large. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { enlarge, stopLooking } from "../play/looking.js";
import { HIGHEST } from "../tiles.js";
import { classes, control, icon } from "./parts.js";

/**
 * @typedef {import("../board/boxes.js").Box} Box
 * @typedef {import("../board/layout.js").Layout} Layout
 */

const NUMBERS = Array.from({ length: HIGHEST }, (_, index) => index + 1);
/** An area is crowded with so many melds, in tiles that are narrower than a finger. */
const CROWD = { melds: 4, cell: 28 };
/** The pixels that the grid's numbers need, each way. */
const NUMBER_ROOM = 14;
const SMALLEST_BUTTON = 32;

/** @param {Box} box */
export const styleOf = ({ x, y, width, height }) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

/** @param {{layout: Layout}} props */
export function Areas({ layout: { cell, large, small, places, zones } }) {
  const grids = large.map((box, zone) => {
    const filled = Math.max(0, ...zones[zone].melds.map((at) => places[at].y + places[at].height));
    const hasRoom = Math.min(cell, box.y + box.height - filled) >= NUMBER_ROOM;
    const columns = NUMBERS.map((number) => h("span", hasRoom ? { "data-number": number } : null));
    return h("div", { class: "area is-large", style: styleOf(box) }, columns);
  });
  const pairs = small.map((box) => {
    const isEmpty = !places.some(
      ({ x, y }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height,
    );
    return h("div", { class: "area", style: styleOf(box) }, isEmpty && icon("pairs"));
  });
  return [grids, pairs];
}

/**
 * One over each zone that has melds. While a zone is shown large, its button closes it and so keeps
 * the focus, and another leads to the next zone.
 * @param {import("./parts.js").Props & {layout: Layout, open: number}} props
 */
export function ZoneButtons({ store, layout: { zones, cell }, open }) {
  const filled = [0, 1, 2].filter((zone) => zones[zone].melds.length);
  if (open >= 0) {
    const next = filled[(filled.indexOf(open) + 1) % filled.length];
    /** @type {(name: string, key: unknown, label: string, picture: "close" | "next", act: () => void) => import("preact").VNode<any>} */
    const tool = (name, key, label, picture, act) => {
      const onClick = (/** @type {Event} */ event) => {
        event.stopPropagation(); // The board would take it for a lay-off.
        act();
      };
      return control(
        name,
        { key, class: "tool-button", "aria-label": label, onClick },
        icon(picture),
      );
    };
    return h("div", { class: "close-up-tools" }, [
      tool("close-zoom", open, gettext("Close"), "close", () => stopLooking(store)),
      next !== open &&
        tool("next-zoom", "next", gettext("Next area"), "next", () => enlarge(store, next)),
    ]);
  }
  // A group goes anywhere on the table, which is then one button.
  const isCarryingGroup = (store.ui.drag?.pieces ?? store.ui.held).length > 1;
  const buttons = filled.map((zone) => {
    const { box, melds } = zones[zone];
    const isCrowded = melds.length >= CROWD.melds && cell < CROWD.cell;
    const label =
      zone === 2
        ? gettext("Show the pairs large")
        : format(gettext("Show area {number} large"), { number: zone + 1 });
    const props = {
      key: zone,
      class: classes("zone", isCrowded && "is-crowded"),
      "data-zone": zone,
      "aria-label": label,
      style: styleOf(box),
    };
    const fits = Math.min(box.width, box.height) >= SMALLEST_BUTTON;
    return fits && control("zoom", props, isCrowded && zone < 2 && icon("zoom"));
  });
  return h("div", null, isCarryingGroup ? [] : buttons);
}
