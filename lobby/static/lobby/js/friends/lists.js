/** The player's lists, as `GET /api/friends/` gives them, kept fresh while the page is in sight. */

import { api } from "../../../site/js/api.js";
import { pageData } from "../page.js";
import { CHANGED } from "./changes.js";
import { followRequests } from "./requests.js";

/**
 * @typedef {object} Person
 * @property {string} username
 * @property {number} rating
 * @property {boolean} guest
 * @property {"offline" | "online" | "waiting" | "playing"} [status] Of a friend.
 * @property {string | null} [table] A friend's, if it is public.
 * @property {number} [free] Seats at that table.
 * @property {string} [relation] Of a recent opponent.
 */

/** @typedef {Record<string, Person[]>} Lists */

/** @type {{lists: Lists, words: Record<string, string>}} The words are in lobby/friends/words.py. */
const data = pageData("friends-data");
export const { words } = data;

/**
 * @param {number} seconds Between two readings.
 * @param {(lists: Lists) => void} follower Called now, and after each reading.
 */
export function followLists(seconds, follower) {
  let latest = 0;
  let timer = 0;

  async function read() {
    clearTimeout(timer);
    // The waiting page may have turned into the match.
    if (document.hidden || !document.getElementById("friends-data")) return;
    const reading = ++latest;
    const lists = await api("/api/friends/").catch((error) => error);
    if (reading !== latest || lists.code === "not_authenticated") return;
    timer = setTimeout(read, seconds * 1000);
    if (!(lists instanceof Error)) follower(lists);
  }

  follower(data.lists);
  timer = setTimeout(read, seconds * 1000);
  document.addEventListener("visibilitychange", read);
  document.addEventListener(CHANGED, read);
  followRequests(read);
}
