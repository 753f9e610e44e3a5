/** Changes asked of the API, with a refusal shown to the player. */

import { ApiError, api } from "../../site/js/api.js";
import { element, tablePath } from "./page.js";

const NOTICE_MS = 7000;
/** @type {Set<string>} */
const underWay = new Set();
let isGoing = false;
let noticeTimer = 0;

/**
 * @param {string} text
 * @param {HTMLElement} place
 */
export function notify(text, place = element("lobby-notice")) {
  place.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => place.replaceChildren(), NOTICE_MS);
}

/**
 * Resolves to null if refused, or if it is the second half of a double click.
 * @param {string} path
 * @param {object} [body]
 * @param {HTMLElement} [place] For the refusal.
 * @returns {Promise<{id: string, seat: number} | null>} Where the player now sits.
 */
export async function ask(path, body = {}, place = undefined) {
  const request = JSON.stringify([path, body]);
  if (isGoing || underWay.has(request)) return null;
  underWay.add(request);
  try {
    return await api(path, body);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    notify(error.message, place);
    return null;
  } finally {
    underWay.delete(request);
  }
}

/**
 * Asks for a seat, and goes to its table.
 * @param {Parameters<typeof ask>} request
 */
export async function askAndGo(...request) {
  const place = await ask(...request);
  if (!place) return;
  isGoing = true;
  addEventListener("pageshow", () => location.reload(), { once: true });
  location.assign(tablePath(place.id));
}
