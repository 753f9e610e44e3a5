/** Tells the page's styles how high the bar is, so that a table ends where the bar begins. */

import { element } from "../page.js";

export const bar = element("notice-bar");

// It only grows, since a page that became shorter would scroll.
let room = 0;

function makeRoom() {
  const { style } = document.documentElement;
  room = Math.max(room, bar.offsetHeight);
  style.setProperty("--notice-room", `${room}px`);
  style.setProperty("--notice-height", `${bar.offsetHeight}px`);
}

// Not at once: that would resize the table, which is observed too, within the same round.
new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(bar);
