/** The front page: the ways to a table, and the live list. */

import { showLife } from "./life.js";
import { LiveList } from "./live-list.js";
import { setUpForm } from "./new-table.js";
import { showOwnSeat } from "./notices/own-seat.js";
import { element, pageData } from "./page.js";
import { askAndGo } from "./requests.js";

const data = pageData("lobby-data");
const list = new LiveList(data);
showLife();

/** @type {(id: string, action: () => void) => void} */
const onClick = (id, action) => document.getElementById(id)?.addEventListener("click", action);
const openForm = data.visitor && setUpForm();

onClick("quick-play", () => {
  const partner = /** @type {HTMLSelectElement | null} */ (element("quick-partner"))?.value;
  const pair = partner ? { partner, partners: true } : {};
  const preset = /** @type {HTMLSelectElement} */ (element("quick-preset")).value;
  askAndGo("/api/quick-play/", { ...list.wishes, ...pair, preset, auto_start: true });
});
onClick("visitor-quick-play", () => {
  const query = new URLSearchParams(/** @type {Record<string, string>} */ (list.wishes));
  element("visitor-quick-play").setAttribute("href", `/quick-play/?${query}`.replace(/\?$/, ""));
});

if (data.visitor) {
  showOwnSeat((code) => {
    data.ownTable = code;
    list.draw();
  });
}

// A visitor's "Open a table" leads here, after sign-up.
if (location.search === "?new-table") {
  history.replaceState(null, "", "/");
  if (!data.ownTable) openForm?.();
}
