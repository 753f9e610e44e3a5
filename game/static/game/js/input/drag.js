/** One drag: a copy of the tiles follows the pointer, and the rack is redrawn only between slots. */

import { h, render } from "../../../site/js/preact.js";
import { putInSlot, putOnTable } from "../play/handling.js";
import { closeUpOf, enlarge, stopLooking } from "../play/looking.js";
import { discard, giveBack, play } from "../play/moves.js";
import { HIDDEN, tileOf } from "../tiles.js";
import { Tile } from "../view/tile.js";
import { actionAt, aimOffRack, aimOnBoard, aimOnRack, zoneAt } from "./aim.js";

/**
 * @typedef {import("./aim.js").Point} Point
 * @typedef {{spot?: {slot: number, lean: number}, element?: Element, isOnBoard?: boolean}} Aim
 */

/** How long a tile rests over a crowded area before that is shown large, and how still. */
const REST = { ms: 600, pixels: 8 };

export class Drag {
  /** @type {{at?: Point, timer?: number, hasEnlarged?: boolean}} */
  #rest = {};
  #ghost = document.createElement("div");
  /** @type {Aim} What is shown, and so what a drop does. */
  #aimed = {};
  /** @type {(Element | undefined)[]} The element aimed at, and its meld. */
  #lit = [];
  #pointer;
  /** Targets come, go and move under a finger that is still. */
  #boardWatcher = new MutationObserver(() => this.move(this.#pointer));
  #root;
  #store;
  /** `draw` or `take` for a tile that is not on the rack yet. */
  #fetches;
  #pieces;
  #grabbed;
  /** The middle of the held tile before it is moved. It is carried with that under the pointer. */
  #origin;

  /**
   * @param {HTMLElement} root
   * @param {import("../play/store.js").Store} store
   * @param {HTMLElement} source A slot, the stock or the left pocket.
   * @param {string} piece The one that was pressed, if the source is a slot.
   * @param {Point} start
   */
  constructor(root, store, source, piece, start) {
    const { ui, view, rack, bottom } = store;
    const isMarked = ui.isMarked && ui.held.includes(piece);
    this.#root = root;
    this.#store = store;
    this.#fetches = source.dataset.control;
    const fetched = this.#fetches === "take" ? view.pockets[(bottom + 3) % 4].at(-1) : undefined;
    this.#pieces = isMarked ? ui.held : [piece || `${fetched ?? HIDDEN}c`];
    this.#grabbed = Math.max(0, this.#pieces.indexOf(piece));

    this.#ghost.className = isMarked ? "ghost is-marked" : "ghost";
    const tiles = this.#pieces.map((held) =>
      h(Tile, { tile: rack.turned.includes(held) ? HIDDEN : tileOf(held), okey: view.okey }),
    );
    render(tiles, this.#ghost);
    this.#find(".air").append(this.#ghost);
    const held = this.#ghost.children[this.#grabbed].getBoundingClientRect();
    this.#pointer = start;
    this.#origin = { x: held.x + held.width / 2, y: held.y + held.height / 2 };
    if (closeUpOf(store).pocket !== undefined) stopLooking(store);
    store.update({
      drag: { pieces: this.#pieces },
      menu: null,
      ...(!isMarked && { held: [], isMarked }),
    });
    this.#boardWatcher.observe(this.#find(".board"), {
      subtree: true,
      childList: true,
      attributeFilter: ["style"],
    });
  }

  /** @param {Point} pointer */
  move(pointer) {
    this.#pointer = pointer;
    this.#aimed = this.#aim(pointer);
    const { spot, element } = this.#aimed;
    const [x, y] = [pointer.x - this.#origin.x, pointer.y - this.#origin.y];
    this.#ghost.style.transform = `translate(${x}px, ${y}px)`;
    this.#light(element);
    this.#awaitRest(pointer);
    const { drag } = this.#store.ui;
    if (drag?.slot !== spot?.slot || drag?.lean !== spot?.lean) {
      this.#store.ui.drag = { pieces: this.#pieces, ...spot };
      this.#store.onDragMove();
    }
  }

  drop() {
    const store = this.#store;
    const pieces = this.#pieces;
    const { spot, element, isOnBoard } = this.#aimed;
    const control = element?.getAttribute("data-control");
    if (this.#fetches) {
      if (spot) play(store, { do: this.#fetches }, { into: spot.slot, lean: spot.lean });
    } else if (pieces.every((piece) => store.rack.slots.includes(piece))) {
      if (spot) putInSlot(store, pieces, spot.slot, spot.lean);
      else if (control === "discard") discard(store, pieces[0]);
      else if (control === "take") giveBack(store, pieces[0]);
      else if (isOnBoard) putOnTable(store, pieces, actionAt(element));
    }
    this.end();
  }

  end() {
    this.#boardWatcher.disconnect();
    this.#ghost.remove();
    this.#light(undefined);
    clearTimeout(this.#rest.timer);
    this.#store.update({ drag: null, ...(this.#rest.hasEnlarged && { closeUp: null }) });
  }

  /** @param {Point} pointer */
  #awaitRest(pointer) {
    const { at, timer } = this.#rest;
    if (at && Math.hypot(pointer.x - at.x, pointer.y - at.y) < REST.pixels) return;
    clearTimeout(timer);
    this.#rest.at = pointer;
    if (this.#aimed.isOnBoard) this.#rest.timer = setTimeout(() => this.#enlarge(), REST.ms);
  }

  /** Only an area in which the tile has a place. */
  #enlarge() {
    const zone = zoneAt(this.#find(".board"), this.#pointer, this.#pieces.length);
    if (zone === undefined || !this.#find(`[data-for][data-in="${zone}"]`)) return;
    this.#rest.hasEnlarged = true;
    enlarge(this.#store, zone);
  }

  /** @type {(pointer: Point) => Aim} */
  #aim(pointer) {
    const { rack } = this.#store;
    const place = this.#fetches ? undefined : aimOffRack(this.#root, this.#pockets, pointer);
    if (place?.matches(".board")) return { element: aimOnBoard(place, pointer), isOnBoard: true };
    if (place) return { element: place };
    const spot = aimOnRack(this.#find(".rack-slots"), rack.shape, pointer);
    if (!spot) return {};
    const back = Math.min(this.#grabbed, spot.slot % rack.shape.columns);
    return { spot: { slot: spot.slot - back, lean: rack.slots[spot.slot] ? spot.lean : 1 } };
  }

  /** The pockets that would take what is carried. */
  get #pockets() {
    if (this.#pieces.length > 1) return [];
    const isTaken = tileOf(this.#pieces[0]) === this.#store.view.taken;
    const controls = isTaken ? ["discard", "take"] : ["discard"];
    return controls.flatMap((control) => this.#find(`[data-control="${control}"]`) ?? []);
  }

  /**
   * A finger hides a small target, so its meld is ringed too.
   * @param {Element | undefined} element
   */
  #light(element) {
    const meld = this.#find(`[data-meld="${element?.getAttribute("data-for")}"]`) ?? undefined;
    const [wasHot, wasRinged] = this.#lit;
    if (element === wasHot && meld === wasRinged) return;
    wasHot?.removeAttribute("data-hot");
    wasRinged?.removeAttribute("data-ringed");
    element?.setAttribute("data-hot", "");
    meld?.setAttribute("data-ringed", "");
    this.#ghost.toggleAttribute("data-aiming", !!meld);
    this.#lit = [element, meld];
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {Element} */ (this.#root.querySelector(selector));
  }
}
