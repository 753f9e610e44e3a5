/** Passing on a table's link. templates/lobby/sharing.html has the panel and its words. */

import { offerLink } from "./link-sharing.js";
import { element } from "./page.js";

const qrCode = /** @type {HTMLDialogElement} */ (element("qr-code"));

export const share = offerLink(element("sharing"));

element("show-qr").addEventListener("click", () => qrCode.showModal());
qrCode.addEventListener("click", () => qrCode.close());
