/** The lobby's panel for the player's own seat, in place of the ways to a table. */

import { contributeNonces } from "../../../game/js/fairness/nonce.js";
import { closeSocket, openSocket } from "../../../game/js/socket.js";
import { element, tablePath } from "../page.js";
import { ask } from "../requests.js";
import { followStanding, forgetSeat } from "./standing.js";

/** @param {(code: string | null) => void} onChange Gets the player's table, now and when it changes. */
export function showOwnSeat(onChange) {
  /** @type {string | null} */
  let waitingAt = null;

  /** @param {string | null} code */
  function waitAt(code) {
    if (code === waitingAt) return;
    // Left open, it would count as being at the table in the match.
    if (waitingAt) closeSocket(`/ws/tables/${waitingAt}/`);
    if (code) contributeNonces(openSocket(`/ws/tables/${code}/`), code);
    waitingAt = code;
  }

  element("leave-table").addEventListener("click", async () => {
    if (await ask(`/api/tables/${waitingAt}/leave/`, { only_before_start: true })) forgetSeat();
  });

  followStanding(({ seat }) => {
    waitAt(seat?.status === "waiting" ? seat.table : null);
    element("own-place").dataset.seated = String(Boolean(seat));
    element("own-seat-words").textContent = seat?.message ?? "";
    element("own-seat-link").setAttribute("href", seat ? tablePath(seat.table) : "");
    element("leave-table").hidden = !waitingAt;
    onChange(seat?.table ?? null);
  });
}
