/** The buttons that share and copy a link. Their panel has the link, and their words as data. */

import { element } from "./page.js";
import { notify } from "./requests.js";

/**
 * @param {HTMLElement} panel
 * @returns {() => Promise<void>} Shares it: by the share sheet, or else by the clipboard.
 */
export function offerLink(panel) {
  const { title, copied = "", selected = "" } = panel.dataset;
  const link = /** @type {HTMLInputElement} */ (panel.querySelector("input"));

  /** The old way, which alone works without HTTPS. It must be called within a tap. */
  function copyBySelecting() {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    link.focus({ preventScroll: true });
    link.setSelectionRange(0, link.value.length);
    const isCopied = document.execCommand("copy");
    if (isCopied) focused?.focus({ preventScroll: true });
    else link.scrollIntoView({ block: "center" });
    return isCopied;
  }

  async function copy() {
    const writing = navigator.clipboard?.writeText(link.value).then(() => true, copyBySelecting);
    notify((await (writing ?? copyBySelecting())) ? copied : selected);
  }

  function share() {
    if (!navigator.share) return copy();
    // The first is the player's own no, and the second a double tap.
    const isHarmless = (/** @type {Error} */ { name }) =>
      ["AbortError", "InvalidStateError"].includes(name);
    return navigator
      .share({ title, url: link.value })
      .catch((error) => (isHarmless(error) ? undefined : copy()));
  }

  element("share-link").hidden = !navigator.share;
  element("share-link").addEventListener("click", share);
  element("copy-link").addEventListener("click", copy);
  return share;
}
