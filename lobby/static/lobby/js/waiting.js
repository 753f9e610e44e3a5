/** The page of a table that has not started. */

import { contributeNonces } from "../../game/js/fairness/nonce.js";
import { FINAL_CODES, openSocket } from "../../game/js/socket.js";
import { gettext } from "../../site/js/i18n.js";
import { h, render } from "../../site/js/preact.js";
import { showBubble } from "./chat/bubbles.js";
import { Conversation } from "./chat/conversation.js";
import { ChatPanel } from "./chat/panel.js";
import { element, pageData } from "./page.js";
import { ask, notify } from "./requests.js";
import { WaitingTable } from "./waiting-table.js";

// A practice match waits this long for the player's share in its first deal.
const NONCE_WAIT_MS = 4000;

/** @type {import("./types.js").TableData & {table: import("./types.js").Card}} */
const tableData = pageData("table-data");
const socket = openSocket(`/ws/tables/${tableData.code}/`);
const ratingForm = /** @type {HTMLFormElement} */ (element("min-rating"));

let card = tableData.table;
let isOffline = false;
let isStarting = location.hash === "#start";
let isLeaving = false;

/** @type {(action: string, body?: object) => ReturnType<typeof ask>} */
const act = (action, body) => ask(`/api/tables/${tableData.code}/${action}/`, body);

function ownSeat() {
  const { visitor } = tableData;
  const seat = card.seats.findIndex(
    ({ state, name }) => state === "taken" && name === visitor?.name,
  );
  return seat < 0 ? null : seat;
}

function draw() {
  const seat = ownSeat();
  const isOwner = seat !== null && seat === card.owner;
  const { visitor } = tableData;
  const props = { card, visitor, seat, isOwner, isOffline, isStarting, act, leave };
  render(h(WaitingTable, props), element("waiting-table"));
  ratingForm.hidden = !isOwner;
}

async function leave() {
  if (isLeaving) return;
  isLeaving = true;
  if (await act("leave", { only_before_start: true })) location.assign("/");
  else isLeaving = false;
}

/** The same address shows the game once it has started, or says that the table has closed. */
function moveOn() {
  if (isLeaving) return;
  isLeaving = true;
  location.reload();
}

contributeNonces(socket, tableData.code);
socket.on("snapshot", ({ view }) => view && moveOn());
socket.on("event", ({ kind }) => kind === "start" && moveOn());
socket.on("status", ({ online, code, cause }) => {
  if (FINAL_CODES.includes(code)) moveOn();
  else if (cause) notify(cause);
  isOffline = !online;
  draw();
});
socket.on("table", ({ table }) => {
  const wasSeated = ownSeat() !== null;
  card = table;
  if (wasSeated && ownSeat() === null && !isLeaving) {
    notify(gettext("You no longer have a seat at this table."));
  }
  draw();
});

if (isStarting) {
  history.replaceState(null, "", location.pathname);
  new Promise((resolve) => {
    socket.on("event", ({ kind }) => kind === "nonce" && resolve(null));
    setTimeout(resolve, NONCE_WAIT_MS);
  }).then(async () => {
    if (await act("start")) return moveOn();
    isStarting = false;
    draw();
  });
}

ratingForm.addEventListener("submit", (event) => {
  event.preventDefault();
  act("min-rating", { min_rating: new FormData(ratingForm).get("min_rating") || null });
});

const link = /** @type {HTMLInputElement} */ (element("table-link"));
link.value = location.origin + location.pathname;
element("copy-link").addEventListener("click", async () => {
  link.select();
  // Without HTTPS there is no clipboard, and the selected text must do.
  const copying = navigator.clipboard?.writeText(link.value) ?? Promise.reject();
  const [copied, selected] = [gettext("The link is copied."), gettext("Copy the selected link.")];
  notify(await copying.then(() => copied).catch(() => selected));
});

const conversation = new Conversation(socket, tableData, showBubble);
render(h(ChatPanel, { conversation }), element("waiting-chat"));
draw();
