/** The buttons that share and copy a link. Their panel has the link, and their words as data. */

import { copyFrom, shareOr } from "./copying.js";
import { element } from "./page.js";
import { notify } from "./requests.js";

/**
 * @param {HTMLElement} panel
 * @returns {() => Promise<void>} Shares it: by the share sheet, or else by the clipboard.
 */
export function offerLink(panel) {
  const { title, copied = "", selected = "" } = panel.dataset;
  const link = /** @type {HTMLInputElement} */ (panel.querySelector("input"));

  const copy = async () => notify((await copyFrom(link)) ? copied : selected);
  const share = () => shareOr({ title, url: link.value }, copy);

  element("share-link").hidden = !navigator.share;
  element("share-link").addEventListener("click", share);
  element("copy-link").addEventListener("click", copy);
  return share;
}
