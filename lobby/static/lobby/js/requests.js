/** Changes asked of the API, with a refusal shown to the player. */

import { ApiError, api } from "../../site/js/api.js";
import { element, sitPath, tablePath } from "./page.js";

const NOTICE_MS = 7000;
/** @type {Set<string>} */
const underWay = new Set();
let isGoing = false;
let noticeTimer = 0;

// A page that Back brings out of the browser's memory shows what was, and may be half way out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/**
 * @param {string} text
 * @param {HTMLElement} place
 */
export function notify(text, place = element("lobby-notice")) {
  if (!place) return; // The waiting page has turned into the match.
  place.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => place.replaceChildren(), NOTICE_MS);
}

/**
 * Resolves to null if refused, or if it is the second half of a double click.
 * @param {string} path
 * @param {object} [body]
 * @param {HTMLElement} [place] For the refusal.
 * @param {Record<string, () => void>} [instead] What to do in place of showing it, by its code.
 * @returns {Promise<{id: string, seat: number} | null>} Where the player now sits.
 */
export async function ask(path, body = {}, place = undefined, instead = {}) {
  const request = JSON.stringify([path, body]);
  if (isGoing || underWay.has(request)) return null;
  underWay.add(request);
  try {
    return await api(path, body);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code in instead) instead[error.code]();
    else notify(error.message, place);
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
  if (place) go(tablePath(place.id));
}

/** @param {string} path */
function go(path) {
  isGoing = true;
  location.assign(path);
}

/**
 * Sits down at a waiting table. If its match has just started, this leads to a substitute's warning.
 * @param {string} code
 * @param {number | null} seat
 * @param {typeof ask | typeof askAndGo} request
 */
export function sit(code, seat, request) {
  const instead = { already_started: () => go(sitPath(code, seat)) };
  request(`/api/tables/${code}/sit/`, { seat, only_before_start: true }, undefined, instead);
}
