/** Passing on a table's link. templates/lobby/sharing.html has the panel and its words. */

import { copyFrom, shareOr } from "./copying.js";
import { element } from "./page.js";
import { notify } from "./requests.js";

const { title, copied = "", selected = "" } = element("sharing").dataset;
const link = /** @type {HTMLInputElement} */ (element("table-link"));
const qrCode = /** @type {HTMLDialogElement} */ (element("qr-code"));

async function copy() {
  notify((await copyFrom(link)) ? copied : selected);
}

/** By the share sheet, or else by the clipboard. */
export const share = () => shareOr({ title, url: link.value }, copy);

element("share-link").hidden = !navigator.share;
element("share-link").addEventListener("click", share);
element("copy-link").addEventListener("click", copy);
element("show-qr").addEventListener("click", () => qrCode.showModal());
qrCode.addEventListener("click", () => qrCode.close());
