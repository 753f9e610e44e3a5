/** The bar at the foot of every page. templates/lobby/notice_bar.html has its rows. */

import { ApiError, api } from "../../../site/js/api.js";
import { sitPath, tablePath } from "../page.js";
import { bar } from "./room.js";
import { isPageOf, markSeen, waitsAt } from "./standing.js";

/** @typedef {import("./standing.js").Notice} Notice */

/** @type {Map<string, HTMLElement>} */
const rows = new Map();
/** @type {Map<string, Notice>} What stays until it is dismissed, though the server has let it go. */
const kept = new Map();
/** @type {Set<string>} */
const dismissed = new Set();
/** @type {import("./standing.js").Standing} */
let standing = { seat: null, notices: [] };

/** @type {(notice: Notice) => string} */
const keyOf = ({ kind, id, table, by }) => `${kind}:${id ?? table ?? by}`;

/** @type {(notice: Notice) => boolean} */
const isOfPoints = ({ kind, cost }) => !!cost || kind === "ruling";

/** @type {(notice: Notice) => boolean} It asks the player to come to a table. */
const isCall = ({ kind }) => kind === "invited" || kind === "joined";
/** @type {(notice: Notice) => boolean} A tournament goes on without the player. */
const isMissed = ({ kind, news }) => kind === "tournament_begun" || news === "left_out";
const isPlaying = () => standing.seat?.status === "running" && isPageOf(standing.seat.table);

/** @type {(kind: string, notice: Notice) => Promise<unknown>} */
const answerFriend = async (kind, { by = "" }) =>
  (await import("../friends/changes.js")).change(kind, by);

/** @type {(notice: Notice, leave_bots: boolean) => Promise<void>} */
async function join({ kind, table, house_rules }, leave_bots) {
  if (house_rules) return location.assign(sitPath(table, null)); // They are read first.
  // A table that is left may close, and its page must not answer that by going elsewhere.
  bar.dataset.moving = "";
  if (kind === "rematch") await api(`/api/tables/${table}/sit/`, { only_before_start: true });
  else await api(`/api/tables/${table}/move-here/`, { leave_bots });
  location.assign(tablePath(table));
}

/** @type {Record<string, (notice: Notice) => unknown>} By a button's `data-action`. */
const ACTIONS = {
  join: (notice) => join(notice, false),
  leaveBots: (notice) => join(notice, true),
  decline: ({ table }) => api(`/api/tables/${table}/decline/`, {}),
  befriend: (notice) => answerFriend("accept", notice),
  refuseFriend: (notice) => answerFriend("decline", notice),
  dismiss(notice) {
    kept.delete(keyOf(notice));
    if (notice.id || isMissed(notice)) dismissed.add(keyOf(notice));
    if (notice.id) markSeen(notice.id);
  },
};

/** @type {(action: string, notice: Notice) => Promise<void>} */
async function act(action, notice) {
  try {
    await ACTIONS[action](notice);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    delete bar.dataset.moving;
    const message = bar.dataset[error.code] ?? error.message;
    const isTooLate = ["already_started", "table_full"].includes(error.code);
    const table = isTooLate && !isPlaying() ? notice.table : "";
    keepRefusal({ kind: "refusal", table, message, answers: keyOf(notice) });
  }
  draw();
}

/** @param {Notice} refusal Takes the place of any other. */
function keepRefusal(refusal) {
  for (const [key, { kind }] of kept) if (kind === "refusal") kept.delete(key);
  kept.set(keyOf(refusal), refusal);
}

/** @param {string} name Of its words, among the bar's data. */
export function tellOfFault(name) {
  keepRefusal({ kind: "refusal", table: "", message: bar.dataset[name] ?? "" });
  draw();
}

/** @param {string} kind */
function templateOf(kind) {
  return /** @type {HTMLTemplateElement | null} */ (document.getElementById(`notice-${kind}`));
}

/** @param {Notice} notice */
function newRow(notice) {
  const pattern = templateOf(notice.kind)?.content.firstElementChild;
  const row = /** @type {HTMLElement} */ (pattern?.cloneNode(true));
  const link = row.querySelector("a");
  const { table, path } = notice;
  if (link) Object.assign(link, { href: path ?? tablePath(table), hidden: !(path ?? table) });
  for (const button of row.querySelectorAll("button")) {
    // The second half of a double click would answer the row that takes this one's place.
    button.onclick = ({ detail }) => detail < 2 && act(button.dataset.action ?? "", notice);
  }
  return row;
}

/** @type {(notice: Notice) => boolean} A match's page has a banner for a seat lost in it. */
const isToldByTable = ({ table, why }) => (why === "fled" || why === "absent") && isPageOf(table);

/** A stored notice is told by the first page that can show it. A cost, call or ruling stays. */
function takeStored() {
  for (const notice of document.hidden ? [] : standing.notices) {
    if (!notice.id || !templateOf(notice.kind)) continue;
    // That seat's loss ends the warm-up, so it is for the next page to tell.
    if (notice.kind === "removed" && notice.table === waitsAt()) continue;
    if (isPlaying() && !isCall(notice) && !isMissed(notice)) continue;
    const isToldOnce = !isOfPoints(notice) && !isCall(notice);
    if (isToldOnce) kept.set(keyOf(notice), notice);
    // A dismissal is sent again, since the socket may have been down.
    if (isToldOnce || dismissed.has(keyOf(notice))) markSeen(notice.id);
  }
}

/** @returns {Notice[]} */
function shownNotices() {
  const { seat } = standing;
  // The page that asks before seating has the button that an invitation would lead to.
  const notices = standing.notices.filter(
    ({ table, house_rules }) => !house_rules || location.pathname !== sitPath(table, null),
  );
  const refusals = [...kept.values()].filter(({ kind }) => kind === "refusal");
  const calls = notices
    .filter((call) => isCall(call) && !isPageOf(call.table) && !dismissed.has(keyOf(call)))
    .filter((call) => !refusals.some(({ answers }) => answers === keyOf(call)))
    .sort((one, other) => Number(one.deserted ?? 0) - Number(other.deserted ?? 0))
    .slice(0, 1);
  if (isPlaying()) {
    const missed = [...notices, ...kept.values()].filter(
      (notice) => isMissed(notice) && !dismissed.has(keyOf(notice)),
    );
    const offers = calls.filter(({ deserted }) => seat?.alone && !deserted);
    return [...refusals, ...missed, ...offers].slice(0, 1);
  }
  // These pages say the same in a place of their own.
  const showsSeat = seat && (isPageOf(seat.table) || document.getElementById("own-place"));
  const offers = notices.filter(
    (offer) => !offer.id && !isCall(offer) && ![offer.table, offer.after ?? ""].some(isPageOf),
  );
  // One at a time. The friends' page lists them, and over a warm-up they can wait.
  const isBusy = document.querySelector(seat ? "#friends, #table" : "#friends");
  const requests = offers.filter(({ kind }) => kind === "friend_request");
  const laterRequests = requests.slice(isBusy || calls.length ? 0 : 1);
  const all = [
    ...kept.values(),
    ...notices.filter(isOfPoints),
    ...calls,
    ...offers.filter((offer) => !laterRequests.includes(offer)),
    ...(seat && !showsSeat ? [{ kind: "seat", ...seat }] : []),
  ];
  return all.filter(
    (notice) => templateOf(notice.kind) && !dismissed.has(keyOf(notice)) && !isToldByTable(notice),
  );
}

/** Leaves in place each row that stays, with its focus. */
export function draw() {
  const shown = new Map(shownNotices().map((notice) => [keyOf(notice), notice]));
  for (const [key, row] of rows) {
    if (!shown.has(key) && rows.delete(key)) row.remove();
  }
  // A new row goes on top, so that no button moves from under a finger.
  for (const [key, notice] of [...shown].reverse()) {
    const row = rows.get(key) ?? bar.insertBefore(newRow(notice), bar.firstChild);
    rows.set(key, row);
    const words = /** @type {HTMLElement} */ (row.firstElementChild);
    if (words.textContent !== notice.message) words.textContent = notice.message;
    for (const control of row.querySelectorAll("[data-when]")) {
      const when = control.getAttribute("data-when")?.split(" ");
      control.toggleAttribute("hidden", !when?.includes(situation(notice)));
    }
  }
}

/** @type {(notice: Notice) => string} As a control's `data-when` names it. */
function situation({ deserted }) {
  const { seat } = standing;
  if (!seat) return "unseated";
  // No seat is worth giving up for a table where nobody is.
  if (deserted) return "staying";
  return seat.alone ? "alone" : seat.status === "waiting" ? "waiting" : "staying";
}

/** @param {import("./standing.js").Standing} news */
export function showInBar(news) {
  const [now, before] = [news.seat, standing.seat];
  if (now && (now.table !== before?.table || now.status !== before.status)) kept.clear();
  standing = news;
  takeStored();
  draw();
}

document.addEventListener("visibilitychange", () => showInBar(standing));

// Closing the table's banner dismisses what it told.
document.addEventListener(
  "click",
  ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-banner=left] button"))) return;
    standing.notices.filter(isToldByTable).forEach(ACTIONS.dismiss);
  },
  { capture: true },
);
