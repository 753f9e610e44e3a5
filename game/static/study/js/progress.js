/** Follows a review that is being worked out, and shows it when it is ready. */

import { api } from "../../site/js/api.js";

const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 3000;

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/** @param {number} wait */
async function follow(wait) {
  const progress = await api(bar.dataset.source ?? "").catch(() => null);
  if (progress && progress.status !== "pending") return location.reload();
  if (progress) bar.value = progress.percent;
  setTimeout(follow, wait, Math.min(wait * 1.3, LONGEST_WAIT_MS));
}

follow(FIRST_WAIT_MS);
