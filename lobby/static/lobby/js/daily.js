/** Passing on one's result of the daily deal. templates/lobby/daily/result.html has the words. */

import { copyFrom, shareOr } from "./copying.js";
import { element } from "./page.js";

const { copied = "", selected = "" } = element("daily-share").dataset;
const line = /** @type {HTMLTextAreaElement} */ (element("daily-line"));

async function copy() {
  element("line-status").textContent = (await copyFrom(line)) ? copied : selected;
}

element("share-line").hidden = !navigator.share;
element("share-line").addEventListener("click", () => shareOr({ text: line.value }, copy));
element("copy-line").addEventListener("click", copy);
