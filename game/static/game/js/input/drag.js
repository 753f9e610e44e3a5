/** One drag: a copy of the tiles follows the pointer, and the rack is redrawn only between slots. */

import { h, render } from "../../../site/js/preact.js";
import { putInSlot, putOnTable } from "../play/handling.js";
import { discard, giveBack, play } from "../play/moves.js";
import { HIDDEN, tileOf } from "../tiles.js";
import { Tile } from "../view/tile.js";
import { actionAt, aimOnBoard, aimOnRack, distanceTo } from "./aim.js";

/** @typedef {import("./aim.js").Point} Point */

/** How far from a pocket a drop still falls into it, in pixels. */
const POCKET_REACH = 22;

export class Drag {
  #ghost = document.createElement("div");
  /** @type {Element | undefined} */
  #hot;
  #root;
  #store;
  /** `draw` or `take` for a tile that is not on the rack yet. */
  #fetches;
  #pieces;
  #grabbed;
  /** From the pointer to the middle of the tile that it holds. */
  #offset;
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
    const from = source.getBoundingClientRect();
    const held = this.#ghost.children[this.#grabbed].getBoundingClientRect();
    this.#offset = { x: from.x + from.width / 2 - start.x, y: from.y + from.height / 2 - start.y };
    this.#origin = { x: held.x + held.width / 2, y: held.y + held.height / 2 };
    store.update({
      drag: { pieces: this.#pieces },
      menu: null,
      ...(!isMarked && { held: [], isMarked }),
    });
  }

  /** @param {Point} pointer */
  move(pointer) {
    const { spot, element } = this.#aim(pointer);
    const x = pointer.x + this.#offset.x - this.#origin.x;
    const y = pointer.y + this.#offset.y - this.#origin.y;
    this.#ghost.style.transform = `translate(${x}px, ${y}px)`;
    this.#light(element);
    const { drag } = this.#store.ui;
    if (drag?.slot !== spot?.slot || drag?.lean !== spot?.lean) {
      this.#store.ui.drag = { pieces: this.#pieces, ...spot };
      this.#store.onDragMove();
    }
  }

  /** @param {Point} pointer */
  drop(pointer) {
    const store = this.#store;
    const pieces = this.#pieces;
    const { spot, element, isOnBoard } = this.#aim(pointer);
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
    this.#ghost.remove();
    this.#light(undefined);
    this.#store.update({ drag: null });
  }

  /**
   * @param {Point} pointer
   * @returns {{spot?: {slot: number, lean: number}, element?: Element, isOnBoard?: boolean}}
   */
  #aim(pointer) {
    const { rack, view } = this.#store;
    const middle = { x: pointer.x + this.#offset.x, y: pointer.y + this.#offset.y };
    const slots = this.#find(".rack-slots");
    const isOneTile = !this.#fetches && this.#pieces.length === 1;
    if (isOneTile && distanceTo(slots, middle) > 0) {
      const pockets = tileOf(this.#pieces[0]) === view.taken ? ["discard", "take"] : ["discard"];
      const element = pockets
        .map((control) => this.#find(`[data-control="${control}"]`))
        .find((pocket) => distanceTo(pocket, middle) < POCKET_REACH);
      if (element) return { element };
    }
    const spot = aimOnRack(slots, rack.shape, middle);
    if (spot) {
      const back = Math.min(this.#grabbed, spot.slot % rack.shape.columns);
      return { spot: { slot: spot.slot - back, lean: rack.slots[spot.slot] ? spot.lean : 1 } };
    }
    const board = this.#find(".board");
    if (this.#fetches || distanceTo(board, middle) > 0) return {};
    return { element: aimOnBoard(board, middle), isOnBoard: true };
  }

  /** @param {Element | undefined} element */
  #light(element) {
    if (element === this.#hot) return;
    this.#hot?.removeAttribute("data-hot");
    element?.setAttribute("data-hot", "");
    this.#ghost.toggleAttribute("data-aiming", !!element?.hasAttribute("data-for"));
    this.#hot = element;
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {Element} */ (this.#root.querySelector(selector));
  }
}
