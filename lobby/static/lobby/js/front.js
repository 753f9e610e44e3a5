/** The front page: the ways to a table, and the live list. */

import { contributeNonces } from "../../game/js/fairness/nonce.js";
import { openSocket } from "../../game/js/socket.js";
import { LiveList } from "./live-list.js";
import { element, filledFields, pageData, tablePath } from "./page.js";
import { ask, askAndGo } from "./requests.js";

const data = pageData("lobby-data");
const list = new LiveList(data);

/** @type {(id: string, action: () => void) => void} */
const onClick = (id, action) => document.getElementById(id)?.addEventListener("click", action);
const dialog = /** @type {HTMLDialogElement | null} */ (document.getElementById("new-table"));

onClick("quick-play", () => askAndGo("/api/quick-play/", list.wishes));
onClick("visitor-quick-play", () => {
  const query = new URLSearchParams(/** @type {Record<string, string>} */ (list.wishes));
  element("visitor-quick-play").setAttribute("href", `/quick-play/?${query}`.replace(/\?$/, ""));
});
onClick("open-table", () => dialog?.showModal());
onClick("cancel-table", () => dialog?.close());
onClick("leave-table", async () => {
  const path = `/api/tables/${data.ownTable}/leave/`;
  if (await ask(path, { only_before_start: true })) location.reload();
});

if (data.isOwnTableWaiting) {
  // Its match may start while its player is here.
  const own = openSocket(`/ws/tables/${data.ownTable}/`);
  contributeNonces(own, data.ownTable);
  own.on("snapshot", ({ view }) => view && location.assign(tablePath(data.ownTable)));
}

// A visitor's "Open a table" leads here, after sign-up.
if (location.search === "?new-table") {
  history.replaceState(null, "", "/");
  if (!data.ownTable) dialog?.showModal();
}

dialog?.addEventListener("submit", (event) => {
  event.preventDefault();
  const options = filledFields(/** @type {HTMLFormElement} */ (event.target));
  askAndGo("/api/tables/", options, element("new-table-error"));
});
