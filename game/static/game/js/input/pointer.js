/** Tells drags, long presses and double clicks from taps. Taps reach the controls as clicks. */

import { openMenu, putOnTable } from "../play/handling.js";
import { actionAt, aimOnBoard, isNearMiss, isOnRack } from "./aim.js";
import { Drag } from "./drag.js";

const LONG_PRESS_MS = 500;
const DOUBLE_CLICK_MS = 350;
const SLACK = { mouse: 4, finger: 9 };
const DRAG_SOURCES = '[data-slot], [data-control="draw"], [data-control="take"]';

/** @param {MouseEvent} event */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/** @type {(a: MouseEvent, b: MouseEvent) => number} */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const closest = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * @param {HTMLElement} root
 * @param {import("../play/store.js").Store} store
 */
export function watchPointer(root, store) {
  /** @type {{down: PointerEvent, source: HTMLElement, piece: string, drag?: Drag} | null} */
  let press = null;
  /** @type {MouseEvent | null} */
  let lastClick = null;
  /** Where the last press was. A phone moves its click onto the nearest large button. */
  let touched = { x: 0, y: 0 };
  let wasGesture = false;
  let timer = 0;

  /** @param {PointerEvent} down */
  function begin(down) {
    if (!down.isPrimary) return;
    release()?.end();
    wasGesture = false;
    touched = pointOf(down);
    if (store.ui.menu !== null && !closest(down, ".tile-menu")) store.update({ menu: null });
    const source = closest(down, DRAG_SOURCES);
    if (!source || down.button !== 0 || !store.canPlay) return;
    const slot = Number(source.dataset.slot);
    const piece = store.rack.slots[slot] ?? "";
    if (source.dataset.slot && !piece) return;
    press = { down, source, piece };
    if (!piece || down.pointerType === "mouse") return;
    timer = setTimeout(() => {
      wasGesture = true;
      openMenu(store, slot);
    }, LONG_PRESS_MS);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (press?.down.pointerId !== event.pointerId) return;
    const slack = event.pointerType === "mouse" ? SLACK.mouse : SLACK.finger;
    if (!press.drag && apart(press.down, event) < slack) return;
    clearTimeout(timer);
    wasGesture = true;
    lastClick = null;
    press.drag ??= new Drag(root, store, press.source, press.piece, pointOf(press.down));
    press.drag.move(pointOf(event));
  }

  function release() {
    const drag = press?.drag;
    clearTimeout(timer);
    press = null;
    return drag;
  }

  /** @param {PointerEvent} event */
  function finish(event) {
    if (press?.down.pointerId !== event.pointerId) return;
    if (event.type === "pointerup") release()?.drop();
    else release()?.end();
  }

  /** @param {MouseEvent} click */
  function sift(click) {
    if (click.detail === 0) return;
    const isRepeat =
      lastClick &&
      click.timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS &&
      apart(click, lastClick) < SLACK.finger;
    lastClick = closest(click, "[data-slot], .extras, label") ? null : click;
    const isStray = closest(click, ".well") && isOnRack(root, touched);
    if (!wasGesture && !isRepeat && !isStray && !rescueNearMiss(click)) return;
    wasGesture = false;
    click.stopPropagation();
    click.preventDefault();
  }

  /**
   * A tap that just misses a target is for that target, though it lands on a pocket.
   * @param {MouseEvent} click
   */
  function rescueNearMiss(click) {
    const board = root.querySelector(".board");
    if (!board || !closest(click, ".pocket") || !isNearMiss(board, touched)) return false;
    putOnTable(store, store.ui.held, actionAt(aimOnBoard(board, touched)));
    return true;
  }

  /** @param {MouseEvent} event */
  function showMenu(event) {
    if (!closest(event, ".rack-slots")) return;
    event.preventDefault();
    const slot = closest(event, "[data-slot]")?.dataset.slot;
    if (!slot || !store.canPlay || press?.drag) return;
    wasGesture ||= !!press;
    openMenu(store, Number(slot));
  }

  /**
   * Chromium takes a quick drag for a fling even where nothing scrolls, and the next tap then
   * only stops that fling.
   * @param {TouchEvent} event
   */
  function forbidFling(event) {
    if (press?.drag && event.cancelable) event.preventDefault();
  }

  root.addEventListener("pointerdown", begin);
  root.addEventListener("touchmove", forbidFling, { passive: false });
  root.addEventListener("click", sift, { capture: true });
  root.addEventListener("contextmenu", showMenu);
  addEventListener("pointermove", move);
  addEventListener("pointerup", finish);
  addEventListener("pointercancel", finish);
  // Something else is under the finger now, such as the felt in place of the rack.
  addEventListener("resize", () => release()?.end());
}
