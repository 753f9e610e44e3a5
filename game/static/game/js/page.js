/** The page of a match in play. */

import { openSocket } from "./socket.js";
import { forgetOldMatches } from "./storage.js";
import { mountTable } from "./table.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const options = JSON.parse(byId("table-options").textContent ?? "{}");

forgetOldMatches();
const store = mountTable(byId("table"), openSocket(`/ws/tables/${options.code}/`), {
  ...options,
  extras: { toolbar: byId("table-extras"), matchEnd: byId("match-end-extras") },
});
const greeting = byId("greeting")?.textContent;
if (greeting) store.notify(greeting, "hint");
