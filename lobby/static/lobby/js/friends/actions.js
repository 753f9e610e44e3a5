/** The buttons of templates/lobby/friends/actions.html, which the server draws anew after a change. */

import { ApiError } from "../../../site/js/api.js";
import { change } from "./changes.js";

/** @type {(within: ParentNode, selector: string) => HTMLElement} */
const find = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * Resolves to null if the server cannot be reached, or the player has gone.
 * @param {string} name
 */
export async function fetchMenu(name) {
  try {
    const answer = await fetch(`/friends/${encodeURIComponent(name)}/menu/`);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return /** @type {HTMLDialogElement | null} */ (page.querySelector("dialog.player-menu"));
  } catch {
    return null;
  }
}

/** @param {HTMLElement} holder Of the buttons. */
export async function redraw(holder) {
  const menu = await fetchMenu(find(holder, ".friend-actions").dataset.name ?? "");
  if (!menu) return;
  const hadFocus = holder.contains(document.activeElement);
  find(holder, ".friend-actions").replaceWith(find(menu, ".friend-actions"));
  if (hadFocus) find(holder, ".friend-actions").focus();
}

/** @param {HTMLElement} holder Of the buttons. */
export function wireActions(holder) {
  let isBusy = false;
  holder.addEventListener("click", async ({ target, detail }) => {
    const kind = /** @type {HTMLElement} */ (target).dataset.change;
    // The second half of a double click would land on the button that undoes the first.
    if (!kind || isBusy || detail > 1) return;
    isBusy = true;
    const { name = "", unreachable = "" } = find(holder, ".friend-actions").dataset;
    let refusal = "";
    try {
      await change(kind, name);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refusal = error.code === "unreachable" ? unreachable : error.message;
    }
    await redraw(holder);
    find(holder, ".friend-refusal").textContent = refusal;
    isBusy = false;
  });
}
