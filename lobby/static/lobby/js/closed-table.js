/** Where a page goes when the table that it shows has closed. */

import { api } from "../../site/js/api.js";
import { atLoad, lastHeardSeat } from "./notices/standing.js";
import { isMoving, tablePath } from "./page.js";

/**
 * A table may close because its player was seated at another, as a tournament's round does. Word
 * of that comes on another socket, earlier or later, and leaving this page would break off the trip.
 * @param {{code: string, visitor: unknown}} tableData
 * @param {() => void} otherwise For someone who has no new seat.
 */
export async function leaveClosedTable({ code, visitor }, otherwise) {
  // Some browsers fail a page's requests as soon as it begins to leave.
  const { id } = visitor
    ? await api("/api/seat/").catch(() => ({ id: lastHeardSeat()?.table }))
    : { id: null };
  if (isMoving()) return;
  if (id && id !== code && id !== atLoad.seat?.table) location.replace(tablePath(id));
  else otherwise();
}
