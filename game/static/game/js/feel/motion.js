/** Tiles glide from where they came, so that one can follow the play. */

import { h, render } from "../../../site/js/preact.js";
import { HIDDEN } from "../tiles.js";
import { Tile } from "../view/tile.js";

const GLIDE = { duration: 380, easing: "cubic-bezier(0.3, 0.1, 0.2, 1)" };
const STAGGER_MS = 22;

/**
 * Animates a move that is already drawn.
 * @param {HTMLElement} root
 * @param {import("../play/store.js").Store} store
 * @param {number} seat
 * @param {import("../types.js").Action} action
 */
export function glide(root, { view, bottom }, seat, action) {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const all = (/** @type {string} */ selector) => [...root.querySelectorAll(selector)];
  const [hand] = all(seat === bottom ? ".rack-slots" : `[data-seat="${seat}"] .seat-face`);
  const [fresh] = seat === bottom ? all(".piece.is-fresh .tile") : [];
  const left = `[data-pocket="${(seat + 3) % 4}"]`;
  const meldTiles = (/** @type {number | undefined} */ index) =>
    all(`[data-meld="${index}"] .tile`);
  /** @type {(from: Element, to: Element, tile: string, order?: number) => void} */
  const send = (from, to, tile, order = 0) => fly(root, from, to, tile, view.okey, order);
  /** @type {(tiles: Element[]) => void} */
  const putDown = (tiles) => {
    for (const [order, tile] of tiles.entries()) {
      send(hand, tile, tile.getAttribute("data-tile") ?? HIDDEN, order);
    }
  };

  const groups = action.melds ?? action.pairs;
  if (groups) putDown(groups.flatMap((_, at) => meldTiles(view.melds.length - groups.length + at)));
  else if (action.do === "draw") send(all(".stock")[0], fresh ?? hand, HIDDEN);
  else if (action.do === "take") send(all(left)[0], fresh ?? hand, view.taken ?? HIDDEN);
  else if (action.do === "give_back") putDown(all(`${left} .tile`));
  else if (action.do === "discard") putDown(all(`[data-pocket="${seat}"] .tile`));
  else if (action.meld === undefined) send(all(".board")[0], hand, HIDDEN);
  else {
    const copies = meldTiles(action.meld).filter(
      (t) => t.getAttribute("data-tile") === action.tile,
    );
    const placed = action.end === "low" ? copies.slice(0, 1) : copies.slice(-1);
    putDown(placed);
    if (action.do === "swap" && placed[0]) send(placed[0], fresh ?? hand, view.okey);
  }
}

/**
 * Flies a copy of a tile. Where it lands on a tile, that one waits unseen.
 * @type {(root: HTMLElement, from: Element, to: Element, tile: string, okey: string, order: number) => void}
 */
function fly(root, from, to, tile, okey, order) {
  const flyer = document.createElement("div");
  flyer.className = "flyer";
  render(h(Tile, { tile, okey }), flyer);
  root.querySelector(".air")?.append(flyer);
  const home = flyer.getBoundingClientRect();
  /** @type {(element: Element, scale: number) => string} */
  const over = (element, scale) => {
    const box = element.getBoundingClientRect();
    const x = box.x + box.width / 2 - home.x - home.width / 2;
    const y = box.y + box.height / 2 - home.y - home.height / 2;
    return `translate(${x}px, ${y}px) scale(${scale})`;
  };
  const landsOnTile = to.matches(".tile");
  const scale = landsOnTile ? to.getBoundingClientRect().width / home.width : 0.5;
  const delay = order * STAGGER_MS;
  const flight = flyer.animate(
    { transform: [over(from, 0.8), over(to, scale)], opacity: [1, 1, landsOnTile ? 1 : 0] },
    { ...GLIDE, delay, fill: "both" },
  );
  flight.onfinish = () => flyer.remove();
  if (landsOnTile) to.animate({ opacity: [0, 0] }, GLIDE.duration + delay);
}
