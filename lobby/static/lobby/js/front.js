/** The front page: the ways to a table, and the live list with its filters. */

import { contributeNonces } from "../../game/js/fairness/nonce.js";
import { openSocket } from "../../game/js/socket.js";
import { format, gettext, ngettext } from "../../site/js/i18n.js";
import { h, render } from "../../site/js/preact.js";
import { element, pageData, tablePath } from "./page.js";
import { ask, askAndGo } from "./requests.js";
import { Pager, TableList } from "./table-list.js";

/** @typedef {import("./types.js").Card} Card */

const data = pageData("lobby-data");
const socket = openSocket("/ws/lobby/");
const filters = /** @type {HTMLFormElement} */ (element("filters"));

/** @type {Card[]} */
let cards = data.results;
let count = data.count;
let page = 1;
let isOffline = false;

/**
 * A form's filled fields, which the API reads as it reads a query.
 * @param {HTMLFormElement} form
 */
function filledFields(form) {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
}

function draw() {
  const isFiltered = Object.keys(filledFields(filters)).length > 0;
  const pages = Math.ceil(count / data.pageSize);
  const list = h(TableList, { cards, viewer: data, isFiltered });
  render([list, h(Pager, { page, pages, turnTo })], element("tables"));
  element("table-count").textContent = isOffline
    ? gettext("Reconnecting…")
    : format(ngettext("{count} table", "{count} tables", count), { count });
}

/** @param {number} wanted */
function watch(wanted) {
  page = wanted;
  socket.send({ do: "watch", ...filledFields(filters), page });
}

/** @param {number} wanted */
function turnTo(wanted) {
  watch(wanted);
  filters.scrollIntoView();
}

socket.on("status", ({ online }) => {
  isOffline = !online;
  if (online && (page > 1 || Object.keys(filledFields(filters)).length)) watch(page);
  draw();
});

socket.on("lobby", (/** @type {{count: number, order: string[], tables: Card[]}} */ update) => {
  const known = new Map([...cards, ...update.tables].map((card) => [card.id, card]));
  cards = update.order.flatMap((id) => known.get(id) ?? []);
  count = update.count;
  if (!cards.length && page > 1) watch(page - 1);
  draw();
});

filters.addEventListener("change", () => watch(1));
draw();

/** @type {(id: string, action: () => void) => void} */
const onClick = (id, action) => document.getElementById(id)?.addEventListener("click", action);
const dialog = /** @type {HTMLDialogElement | null} */ (document.getElementById("new-table"));

onClick("quick-play", () => askAndGo("/api/quick-play/", filledFields(filters)));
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

dialog?.addEventListener("submit", (event) => {
  event.preventDefault();
  const options = filledFields(/** @type {HTMLFormElement} */ (event.target));
  askAndGo("/api/tables/", options, element("new-table-error"));
});
