/** What this browser remembers. Where storage is blocked or full, it lasts as long as the page. */

const PREFIX = "mini101:";
const KEPT_MS = 7 * 24 * 3600 * 1000;

/** @type {Map<string, any>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {any} Undefined if nothing usable is stored.
 */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}").value;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key A match's keys begin with `match:`, and are forgotten after a week.
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ at: Date.now(), value }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function forgetOldMatches() {
  try {
    for (const [key, text] of Object.entries(localStorage)) {
      const isOld = key.startsWith(`${PREFIX}match:`) && JSON.parse(text).at < Date.now() - KEPT_MS;
      if (isOld) localStorage.removeItem(key);
    }
  } catch {
    // Storage is blocked, so there is nothing to forget.
  }
}
