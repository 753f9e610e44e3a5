/** Takes a tab to its player's table once, when the match starts. */

import { recall, remember } from "../../../game/js/storage.js";
import { tablePath } from "../page.js";
import { atLoad, isPageOf } from "./standing.js";

// Within this time, another tab at the table does not yet mean that the player has seen it.
const JUST_NOW_MS = 5000;
// A hidden tab gives a visible one this long to go first.
const HIDDEN_WAIT_MS = 1500;

/** @type {Map<string, string>} For where storage is blocked. */
const marks = new Map();

/**
 * How far this tab has come with a table. It outlives the page, so Back leads to no second trip.
 * @param {string} code
 * @param {"waiting" | "done"} [mark] To set.
 */
function progress(code, mark) {
  const key = `mini101:start:${code}`;
  if (mark) marks.set(key, mark);
  try {
    if (mark) sessionStorage.setItem(key, mark);
    return sessionStorage.getItem(key);
  } catch {
    return marks.get(key);
  }
}

/** @param {string} code */
function arrive(code) {
  if (!recall(`match:${code}:arrived`)) remember(`match:${code}:arrived`, Date.now());
}

/** @param {string} code */
function go(code) {
  const arrivedAt = recall(`match:${code}:arrived`);
  if (arrivedAt && (document.hidden || Date.now() - arrivedAt > JUST_NOW_MS)) return;
  arrive(code);
  location.assign(tablePath(code));
}

/** @param {import("./standing.js").Standing} standing */
export function goAtTheStart({ seat }) {
  if (!seat) return;
  const code = seat.table;
  const before = progress(code);
  if (before === "done") return;
  progress(code, seat.status === "waiting" ? "waiting" : "done");
  if (seat.status === "waiting") return;
  if (isPageOf(code)) return arrive(code);
  // Whoever opens a page during their match wants to read it.
  const wasRunning = atLoad.seat?.table === code && atLoad.seat.status === "running";
  if (before !== "waiting" && (wasRunning || !atLoad.isKnown)) return;
  if (document.hidden) setTimeout(go, HIDDEN_WAIT_MS, code);
  else go(code);
}
