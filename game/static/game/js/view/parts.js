/** Small things that several views use. */

import { gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { CONTROL_KEYS } from "../input/keyboard.js";

/** @typedef {{store: import("../play/store.js").Store}} Props */

/** Strokes on a 24 by 24 grid. */
const ICONS = {
  sheet: "M6 4h12v17H6zM9 2v4M15 2v4M9 11h6M9 15h6",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  menu: "M4 6h16M4 12h16M4 18h16",
  list: "M4 6h.1M9 6h11M4 12h.1M9 12h11M4 18h.1M9 18h11",
  screen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  bot: "M5 9h14v11H5zM12 9V4M9.5 13v2M14.5 13v2M2 13v3M22 13v3",
  fair: "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  unsure: "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6zM9 12h6",
  unfair: "M12 3l10 18H2zM12 10v5M12 18v.1",
  melds: "M3 20v-6h4v6zM10 20V9h4v11zM17 20V4h4v16z",
  pairs: "M3 5h8v14H3zM13 5h8v14h-8zM7 10v4M17 10v4",
  person: "M10 4a4 4 0 1 0 .1 0M3 21c0-8 14-8 14 0M20 7v6M17 10h6",
  zoom: "M10 3a7 7 0 1 0 .1 0M15 15l6 6M7 10h6M10 7v6",
  next: "M9 5l7 7-7 7",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .1 0",
  side: "M8 5a3 3 0 1 0 .1 0M17 5a3 3 0 1 0 .1 0M2 20c0-7 12-7 12 0M16 15c4-1 6 2 6 5",
  tick: "M5 13l5 5L20 7",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: ICONS[name] }),
  );

/** @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * A button. Its `data-control` is a stable hook for keys, tests and lessons.
 * @param {string} name
 * @param {Record<string, any>} props
 * @param {...import("preact").ComponentChildren} children
 */
export function control(name, props, ...children) {
  const hooks = { type: "button", "data-control": name, "aria-keyshortcuts": CONTROL_KEYS[name] };
  return h(
    "button",
    /** @type {{}} */ ({ class: "table-button", ...hooks, ...props }),
    ...children,
  );
}

/** @type {(name: string, onClick: () => void) => import("preact").VNode<any>} */
export const closer = (name, onClick) =>
  control(name, { class: "tool-button", "aria-label": gettext("Close"), onClick }, icon("close"));

/**
 * Opens the menu of the person in a seat, on a page that has such menus.
 * @param {Props["store"]} store
 * @param {number} seat
 * @param {string} look Its class.
 * @param {import("preact").ComponentChildren} [face]
 */
export function playerButton({ view, session, options }, seat, look, face) {
  const { name } = view.seats[seat];
  const props = { class: look, "data-player": name, "aria-label": name, "aria-haspopup": "dialog" };
  return options.playerMenus && name && seat !== session.seat && control("player", props, face);
}

/** @type {WeakMap<HTMLElement, (host: HTMLElement | null) => void>} */
const adopters = new WeakMap();

/**
 * Shows an element of the page's own here, and returns it to its old parent when this goes.
 * @param {HTMLElement | null | undefined} element
 */
export function adopt(element) {
  if (!element) return null;
  const home = element.parentElement;
  const adopter = adopters.get(element) ?? ((host) => (host ?? home)?.append(element));
  adopters.set(element, adopter);
  return h("div", { class: "extras", ref: adopter });
}
