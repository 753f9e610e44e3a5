/** The private tables that this player keeps. templates/lobby/lasting_tables.html has the words. */

import { ruleTags } from "../../game/js/rule-labels.js";
import { api } from "../../site/js/api.js";
import { format, gettext } from "../../site/js/i18n.js";
import { followStanding } from "./notices/standing.js";
import { element, pageData, tablePath } from "./page.js";
import { ask, askAndGo } from "./requests.js";
import { matchLength } from "./table-top.js";

/** @typedef {{table: import("./types.js").Card, seconds_left: number}} Kept */

const REREAD_MS = 20_000;

const panel = element("lasting");
const { nobody = "", left = "", last = "", elsewhere = "" } = panel.dataset;
const pattern = /** @type {HTMLTemplateElement} */ (element("lasting-row")).content;
const leaveButton = element("leave-table");
const plainLeave = leaveButton.textContent;
/** @type {Map<string, HTMLElement>} */
const rows = new Map();
/** @type {Kept[]} */
let kept = pageData("lasting-data");
/** @type {string | undefined} */
let ownTable;
let closing = "";
let readings = 0;

/** @param {number} seconds */
function timeLeft(seconds) {
  if (!seconds) return last;
  const minutes = Math.ceil(seconds / 60);
  const [count, unit] = minutes > 90 ? [Math.round(minutes / 60), "hour"] : [minutes, "minute"];
  const { lang } = document.documentElement;
  const time = count.toLocaleString(lang, { style: "unit", unit, unitDisplay: "long" });
  return format(left, { time });
}

/** @param {string} code */
function newRow(code) {
  const row = /** @type {HTMLElement} */ (pattern.firstElementChild?.cloneNode(true));
  const [, back, close] = row.children;
  back.setAttribute("href", tablePath(code));
  back.addEventListener("click", (event) => {
    // Otherwise its page says what stands in the way.
    if (ownTable || !kept.find(({ table }) => table.id === code)?.table.free) return;
    event.preventDefault();
    askAndGo(`/api/tables/${code}/sit/`, { only_before_start: true });
  });
  close.addEventListener("click", () => {
    closing = code;
    /** @type {HTMLDialogElement} */ (element("closing")).showModal();
  });
  return element("lasting-rows").appendChild(row);
}

/** Leaves in place each row that stays, with its focus. */
function draw() {
  const codes = kept.map(({ table }) => table.id);
  for (const [code, row] of rows) {
    if (!codes.includes(code) && rows.delete(code)) row.remove();
  }
  for (const { table, seconds_left } of kept) {
    const row = rows.get(table.id) ?? newRow(table.id);
    rows.set(table.id, row);
    const [who, terms] = row.children[0].children;
    const people = table.seats.filter(({ state }) => state === "taken");
    const kind = table.partners ? gettext("Partners") : gettext("Solo");
    who.textContent = people.map(({ name }) => name).join(", ") || nobody;
    terms.textContent = [matchLength(table), kind, ...ruleTags(table), timeLeft(seconds_left)].join(
      " · ",
    );
  }
  panel.hidden = !kept.length;
  const stays = kept.some(({ table, seconds_left }) => table.id === ownTable && seconds_left);
  leaveButton.textContent = stays ? elsewhere : plainLeave;
}

/** If it fails, what is shown stays until the next time. */
async function reread() {
  const reading = ++readings;
  const answer = await api("/api/lasting-tables/").catch(() => null);
  if (!answer || reading !== readings) return;
  kept = answer.results;
  draw();
}

element("closing-yes").addEventListener("click", async () => {
  await ask(`/api/tables/${closing}/close/`);
  reread();
});

followStanding(({ seat }) => {
  const hasMoved = seat?.table !== ownTable;
  ownTable = seat?.table;
  if (kept.length || (hasMoved && seat?.status === "waiting")) reread();
  draw();
});
const keepFresh = () => kept.length && !document.hidden && reread();
document.addEventListener("visibilitychange", keepFresh);
setInterval(keepFresh, REREAD_MS);
