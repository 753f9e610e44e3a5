/** The menu of another player. Any element with `data-player` opens it, and only then is it loaded. */

import { fetchMenu, wireActions } from "./actions.js";

let isOpening = false;

/**
 * Resolves to false if it cannot be had.
 * @param {string} name
 */
export async function openMenu(name) {
  if (isOpening) return true;
  isOpening = true;
  const menu = await fetchMenu(name);
  if (menu) await show(menu);
  isOpening = false;
  return Boolean(menu);
}

/** @param {HTMLDialogElement} menu */
async function show(menu) {
  // Following a link must not take a player from their match.
  if (document.getElementById("table")) {
    for (const link of menu.querySelectorAll("a")) link.target = "_blank";
  }
  wireActions(menu);
  menu.addEventListener("close", () => menu.remove());
  menu.addEventListener("click", ({ target, detail }) => {
    if (target === menu && detail < 2) menu.close();
  });
  await new Promise((done) => {
    Object.assign(menu.querySelector("link") ?? {}, { onload: done, onerror: done });
    document.body.append(menu);
  });
  // The waiting page may have turned into the match meanwhile.
  if (menu.isConnected) menu.showModal();
}
