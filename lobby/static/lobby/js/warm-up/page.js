/** The page of a warm-up. It follows the real table too, and turns into its match. */

import { contributeNonces } from "../../../game/js/fairness/nonce.js";
import { sound, unlockSoundOnTap } from "../../../game/js/feel/sound.js";
import { closeSocket, FINAL_CODES, NO_SUCH_TABLE, openSocket } from "../../../game/js/socket.js";
import { forgetOldMatches } from "../../../game/js/storage.js";
import { mountTable } from "../../../game/js/table.js";
import { ApiError, api } from "../../../site/js/api.js";
import { format, gettext } from "../../../site/js/i18n.js";
import { h, render } from "../../../site/js/preact.js";
import { addChatDrawer } from "../chat/drawer.js";
import { leaveClosedTable } from "../closed-table.js";
import { offerOtherTables } from "../elsewhere.js";
import { borrow, fetchAhead, turnIntoMatch } from "../into-match.js";
import { element, ignoreSecondTaps, isMoving, pageData, tablePath } from "../page.js";
import { Outlook } from "../starting.js";
import { countDown } from "./countdown.js";
import { OFFER, RealTable } from "./real-table.js";

/** @type {import("../types.js").TableData & {table: import("../types.js").Card}} */
const tableData = pageData("table-data");
const options = pageData("table-options");
const waitingRoom = tablePath(tableData.code);
const { socket, giveBack } = borrow(openSocket(`/ws/tables/${tableData.code}/`));

let card = tableData.table;
let heardAt = Date.now();
const outlook = new Outlook(card, () => hasStarted || draw());
let wasOffered = false;
let isOffline = false;
let isAsking = false;
let hasStarted = false;
let warmUp = play(options.code);

/** @param {string} code The warm-up's. */
function play(code) {
  const path = `/ws/tables/${code}/`;
  const [connection, ending] = [openSocket(path), new AbortController()];
  // A new root, since a table leaves its listeners on the old one.
  const root = /** @type {HTMLElement} */ (element("table").cloneNode());
  element("table").replaceWith(root);
  const store = mountTable(root, connection, {
    ...options,
    code,
    signal: ending.signal,
    exit: { path: waitingRoom, label: gettext("Back to the waiting room") },
    extras: { toolbar: element("table-extras"), matchEnd: element("match-end-extras") },
  });
  connection.on("snapshot", () => document.hidden && attend());
  connection.on("status", ({ code }) => {
    if (code === NO_SUCH_TABLE && !isAsking && !isMoving()) findOutWhy();
  });
  ending.signal.addEventListener("abort", () => closeSocket(path));
  return { store, connection, end: () => ending.abort() };
}

/** The warm-up was dropped or the table was parked, and word of a start may never come. */
async function findOutWhy() {
  const now = await api(`/api/tables/${tableData.code}/`).catch(() => null);
  if (now?.status === "running") enterMatch();
  else if (!hasStarted && !isMoving()) goBack();
}

function goBack() {
  leaveClosedTable(tableData, () => hasStarted || location.replace(waitingRoom));
}

/** @param {string} action At the real table. Resolves to nothing if it is refused. */
async function act(action, body = {}) {
  try {
    return await api(`/api/tables/${tableData.code}/${action}/`, body);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!hasStarted) warmUp.store.notify(error.message);
  }
}

async function playAnother() {
  if (isAsking) return;
  isAsking = true;
  const next = await act("warm-up");
  isAsking = false;
  if (!next || hasStarted) return;
  warmUp.end();
  history.replaceState(null, "", tablePath(next.id));
  warmUp = play(next.id);
}

async function enterMatch() {
  if (hasStarted) return;
  hasStarted = true;
  history.replaceState(null, "", waitingRoom);
  // The table is first drawn from the latest snapshot, whose time must not be the wait's.
  const pause = countDown(warmUp.store).then(() => socket.send({ do: "sync" }));
  await turnIntoMatch(() => {
    warmUp.end();
    giveBack();
    render(null, element("real-table"));
    // The match's page has these too, and what shares an id would stay.
    for (const id of ["table", "table-options", "table-data"]) element(id).remove();
  }, pause);
  socket.send({ do: "sync" });
}

function attend() {
  if (hasStarted) return;
  for (const each of [socket, warmUp.connection]) {
    each.send({ do: "attend", present: !document.hidden });
  }
}

/**
 * News of the real table. A panel at the side has room to show it, so it need cover no plate.
 * @param {string} text
 */
function tell(text) {
  const { offsetWidth, offsetHeight } = element("real-table");
  if (offsetHeight > offsetWidth) warmUp.store.say(text);
  else warmUp.store.notify(text, "headline");
}

function draw() {
  const isOwner = card.owner !== null && card.seats[card.owner].name === tableData.visitor?.name;
  const offersBots = isOwner && outlook.offersBots;
  if (offersBots && !wasOffered) {
    wasOffered = true;
    tell(OFFER);
  }
  const props = { card, heardAt, isOffline, offersBots, act, visitor: tableData.visitor };
  render(h(RealTable, props), element("real-table"));
}

/** @param {import("../types.js").Card} news */
function greetNewcomers(news) {
  const people = (/** @type {typeof news} */ { seats }) =>
    seats.filter(({ state }) => state === "taken").map(({ name }) => name ?? "");
  for (const name of people(news).filter((name) => !people(card).includes(name))) {
    sound(warmUp.store, "arrival");
    tell(format(gettext("{name} sat down at your table."), { name }));
  }
}

forgetOldMatches();
ignoreSecondTaps(element("real-table"));
fetchAhead(/** @type {HTMLTemplateElement} */ (element("match-files")));
unlockSoundOnTap(() => {});
contributeNonces(socket, tableData.code);
offerOtherTables(socket, (text) => warmUp.store.notify(text));
// The seats that its lines name are not those on the screen, so they get no bubbles.
addChatDrawer(socket, tableData, () => sound(warmUp.store, "tick"));
document.addEventListener("visibilitychange", attend);
socket.on("snapshot", ({ view }) => view && enterMatch());
socket.on("snapshot", ({ now }) => outlook.setClock(now));
socket.on("event", ({ kind }) => kind === "start" && enterMatch());
socket.on("refused", ({ code }) => code === "parked" && findOutWhy());
socket.on("status", ({ online, code }) => {
  if (code === NO_SUCH_TABLE && !isMoving()) goBack();
  else if (FINAL_CODES.includes(code) && !isMoving()) location.replace(waitingRoom);
  isOffline = !online;
  draw();
});
socket.on("table", ({ table }) => {
  if (document.hidden) attend(); // A new connection begins with this message.
  if (table.status !== "waiting") return;
  greetNewcomers(table);
  outlook.learn(table, false); // A newcomer has a sound of their own.
  [card, heardAt] = [table, Date.now()];
  draw();
});

const another = { class: "table-button is-primary", onClick: playAnother };
render(h("button", another, gettext("Another warm-up")), element("match-end-extras"));
draw();
