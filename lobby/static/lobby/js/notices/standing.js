/** Where this page's player sits, and their notices: first from the page, then from /ws/me/. */

import { closeSocket, LOGGED_OUT, openSocket } from "../../../game/js/socket.js";
import { pageData, tablePath } from "../page.js";

/** @typedef {{table: string, status: "waiting" | "running", alone?: true, message: string}} Seat */

/**
 * @typedef {object} Notice
 * @property {string} kind
 * @property {string} table
 * @property {string} message
 * @property {string | null} [after] The table whose rematch it offers.
 * @property {string} [by] A player's name.
 * @property {string} [why] A seat was lost.
 * @property {string} [news] Of a tournament.
 * @property {string} [path] Where its link leads, if not to `table`.
 * @property {number} [cost] In rating points.
 * @property {boolean} [deserted] Nobody is at the table to which it invites.
 * @property {string[]} [house_rules] Those of the table to which it invites, if it has any.
 * @property {string} [answers] The key of the row whose place a refusal takes.
 * @property {number} [id] Of one that is kept until it is seen.
 */

/** @typedef {{seat: Seat | null, notices: Notice[]}} Standing */

/** @type {{seat: Seat | null, isKnown: boolean, isEntrant?: boolean}} As the page was drawn. */
export const atLoad = document.getElementById("notice-data")
  ? pageData("notice-data")
  : { seat: null, isKnown: true };

/** @type {Standing} */
let standing = { seat: atLoad.seat, notices: [] };
/** @type {((standing: Standing) => void)[]} */
const followers = [];

export const lastHeardSeat = () => standing.seat;

/** On a warm-up's page, or on the way there, the table that is waited at. */
export const waitsAt = () =>
  document.querySelector("[data-waits-at]")?.getAttribute("data-waits-at") ?? false;

/** @param {string} code */
export const isPageOf = (code) => location.pathname === tablePath(code) || code === waitsAt();

/** @param {(standing: Standing) => void} follower Called now, and after each change. */
export function followStanding(follower) {
  followers.push(follower);
  follower(standing);
}

/** @param {number} id */
export const markSeen = (id) => openSocket("/ws/me/").send({ do: "seen", id });

/** @param {Standing} news */
function tell(news) {
  standing = news;
  for (const follower of followers) follower(standing);
}

/** For a seat that this page gave up, so that it shows even while the socket is down. */
export const forgetSeat = () => tell({ ...standing, seat: null });

/** @param {Seat} seat Which the socket may not have told of yet. */
export function disconnect(seat) {
  closeSocket("/ws/me/");
  tell({ ...standing, seat });
}

export function connect() {
  const socket = openSocket("/ws/me/");
  socket.on("me", tell);
  // An answer spares the player a push about what they can see here.
  socket.on("alert", ({ id, shown_at }) => {
    const isLooking = !document.hidden && document.hasFocus();
    if (isLooking && location.pathname.startsWith(shown_at)) socket.send({ do: "noticed", id });
  });
  socket.on("status", ({ code }) => code === LOGGED_OUT && tell({ seat: null, notices: [] }));
}
