/** Passing on a table's link. templates/lobby/sharing.html has the panel and its words. */

import { element } from "./page.js";
import { notify } from "./requests.js";

const { title, copied = "", selected = "" } = element("sharing").dataset;
const link = /** @type {HTMLInputElement} */ (element("table-link"));
const qrCode = /** @type {HTMLDialogElement} */ (element("qr-code"));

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

/** By the share sheet, or else by the clipboard. */
export function share() {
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
element("show-qr").addEventListener("click", () => qrCode.showModal());
qrCode.addEventListener("click", () => qrCode.close());
