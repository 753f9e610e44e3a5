/** The page of a table that has not started. */

import { contributeNonces } from "../../game/js/fairness/nonce.js";
import { unlockSoundOnTap } from "../../game/js/feel/sound.js";
import { closeSocket, FINAL_CODES, NO_SUCH_TABLE, openSocket } from "../../game/js/socket.js";
import { recall } from "../../game/js/storage.js";
import { api } from "../../site/js/api.js";
import { format, gettext } from "../../site/js/i18n.js";
import { h, render } from "../../site/js/preact.js";
import { showBubble } from "./chat/bubbles.js";
import { Conversation } from "./chat/conversation.js";
import { ChatPanel } from "./chat/panel.js";
import { leaveClosedTable } from "./closed-table.js";
import { offerOtherTables } from "./elsewhere.js";
import { borrow, fetchAhead, turnIntoMatch } from "./into-match.js";
import { followStanding } from "./notices/standing.js";
import { element, ignoreSecondTaps, isMoving, pageData, tablePath } from "./page.js";
import { ask, notify } from "./requests.js";
import { Outlook } from "./starting.js";
import { missing, WaitingTable } from "./waiting-table.js";

// A practice match waits this long for the player's share in its first deal.
const NONCE_WAIT_MS = 4000;

/** @type {import("./types.js").TableData & import("./types.js").WaitingData} */
const tableData = pageData("table-data");
const socketPath = `/ws/tables/${tableData.code}/`;
const { socket, giveBack } = borrow(openSocket(socketPath));
const room = element("waiting-table");
const ratingForm = /** @type {HTMLFormElement} */ (element("min-rating"));
const matchFiles = /** @type {HTMLTemplateElement} */ (element("match-files"));
const invitees = element("invite-panel") ? import("./invitations/panel.js") : null;

let { table: card, barred } = tableData;
const outlook = new Outlook(card, () => hasStarted || draw());
let isOffline = false;
let isStarting = tableData.startsItself;
let isLeaving = false;
let waitsElsewhere = false;
let playsBots = false;
let hasStarted = false;
let isSilent =
  navigator.userActivation?.hasBeenActive === false && recall("settings")?.sound !== false;
/** @type {number | null | undefined} */
let shownMinimum;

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
  const props = { card, visitor, seat, isOwner, isOffline, isStarting, waitsElsewhere, act, leave };
  const more = { outlook, isSilent, playsBots, warmUp, barred: barred?.message ?? "" };
  render(h(WaitingTable, { ...props, ...more }), room);
  // What the owner is typing stays, until the minimum itself changes.
  if (!isOwner || shownMinimum !== card.min_rating) {
    ratingForm.min_rating.value = shownMinimum = card.min_rating;
  }
  ratingForm.hidden = !isOwner || card.hands === 1;
  if (seat !== null) fetchAhead(matchFiles);
  // The rules come first until one sits down. Then the seats and buttons must be in sight.
  const rules = document.getElementById("differences");
  if (seat !== null && rules?.nextElementSibling === room) room.after(rules);
  invitees?.then(({ showInvitees }) => showInvitees(card, ownSeat() !== null));
}

/** @param {boolean} wasMakerAway */
function whyNotOwner(wasMakerAway) {
  const name = card.seats[card.owner ?? 0].name ?? "";
  return wasMakerAway && name === card.maker
    ? format(gettext("{name} opened this table and is back, so owns it again."), { name })
    : gettext("You were away, so another player is now the table's owner.");
}

async function leave() {
  if (isLeaving) return;
  isLeaving = true;
  if (await act("leave", { only_before_start: true })) location.assign(tableData.clubPath ?? "/");
  else isLeaving = false;
}

async function enterMatch() {
  if (hasStarted) return;
  hasStarted = isStarting = true;
  draw();
  // The table is first drawn from the latest snapshot, whose time must not be the wait's.
  socket.send({ do: "sync" });
  await turnIntoMatch(giveBack);
  socket.send({ do: "sync" });
}

/** The socket of a parked match does not say whether it has begun, so the API is asked. */
async function enterIfStarted() {
  const latest = await api(`/api/tables/${tableData.code}/`).catch(() => card);
  if (latest.status !== "waiting") enterMatch();
}

async function warmUp() {
  const match = await act("warm-up");
  if (!match || hasStarted) return;
  hasStarted = isStarting = true;
  draw();
  room.dataset.waitsAt = tableData.code;
  history.replaceState(null, "", tablePath(match.id));
  // The warm-up's page connects anew, and so is greeted with the latest card.
  await turnIntoMatch(() => closeSocket(socketPath));
}

/** A club's page has its other tables, or says that they were removed. */
function sayItClosed() {
  if (tableData.clubPath) location.replace(`${tableData.clubPath}?from=table`);
  else location.reload();
}

/** A full table does not wait for an owner who is looking elsewhere. */
function attend() {
  if (!hasStarted) socket.send({ do: "attend", present: !document.hidden });
}

ignoreSecondTaps(room);
document.addEventListener("visibilitychange", attend);
// Logging out closes the socket, and a reload then would break off that form.
addEventListener("submit", ({ target }) => {
  isLeaving ||= /** @type {HTMLFormElement} */ (target).method === "post";
});
unlockSoundOnTap(() => {
  isSilent = false;
  draw();
});
contributeNonces(socket, tableData.code);
if (tableData.visitor) offerOtherTables(socket, notify);
socket.on("snapshot", ({ view }) => view && enterMatch());
socket.on("snapshot", ({ now }) => outlook.setClock(now));
socket.on("event", ({ kind }) => kind === "start" && enterMatch());
socket.on("refused", ({ code }) => code === "parked" && enterIfStarted());
socket.on("status", ({ online, code, cause }) => {
  if (isMoving()) return;
  if (code === NO_SUCH_TABLE && !isLeaving) leaveClosedTable(tableData, sayItClosed);
  // The same address shows the table to someone logged out.
  else if (FINAL_CODES.includes(code) && !isLeaving) location.reload();
  else if (cause && !isLeaving) notify(cause);
  isOffline = !online;
  draw();
});
socket.on("table", (news) => {
  const wasSeated = ownSeat() !== null;
  const wasOwner = wasSeated && ownSeat() === card.owner;
  const wasMakerAway = !card.seats.some(
    ({ state, name }) => state === "taken" && name === card.maker,
  );
  ({ table: card, barred } = news);
  outlook.learn(card, ownSeat() !== null);
  if (document.hidden) attend(); // A new connection begins with this message.
  if (wasSeated && ownSeat() !== null && wasOwner !== (ownSeat() === card.owner)) {
    notify(wasOwner ? whyNotOwner(wasMakerAway) : gettext("You are now the table's owner."));
  }
  draw();
});

if (tableData.startsItself) {
  new Promise((resolve) => {
    socket.on("event", ({ kind }) => kind === "nonce" && resolve(null));
    setTimeout(resolve, NONCE_WAIT_MS);
  }).then(async () => {
    if (hasStarted || (await act("start"))) return enterMatch();
    isStarting = false;
    draw();
  });
}

if (tableData.warmsUp && missing(card) > 0 && ownSeat() !== null) warmUp();

ratingForm.addEventListener("submit", (event) => {
  event.preventDefault();
  act("min-rating", { min_rating: new FormData(ratingForm).get("min_rating") || null });
});

followStanding(({ seat }) => {
  waitsElsewhere = seat?.status === "waiting" && seat.table !== tableData.code;
  playsBots = Boolean(seat?.alone);
  if (!hasStarted) draw();
});

const conversation = new Conversation(socket, tableData, showBubble);
render(h(ChatPanel, { conversation }), element("waiting-chat"));
draw();
