/** A tournament on a television. It turns the pages of long standings by itself. */

import { element } from "../page.js";
import { followTournament } from "./live.js";

const PAGE_MS = 8000;
const NEXT_WEEK_MS = 30 * 60_000;
const ROWS = 10;
const ROWS_UNDER_PODIUM = 4;

let page = 0;
let isMovingOn = false;

function show() {
  const board = element("board");
  const list = /** @type {HTMLElement} */ (board.querySelector(".screen-rows"));
  const rows = [...list.querySelectorAll("li")];
  const height = board.querySelector(".podium") ? ROWS_UNDER_PODIUM : ROWS;
  const size = 2 * height;
  const pages = Math.max(1, Math.ceil(rows.length / size));
  page %= pages;
  list.style.setProperty("--rows", String(height));
  list.classList.toggle("has-two-columns", rows.length > height);
  for (const [index, row] of rows.entries()) row.hidden = Math.floor(index / size) !== page;
  element("page-number").textContent = pages > 1 ? `${page + 1}/${pages}` : "";
  const next = element("next-week")?.getAttribute("href");
  if (!next || isMovingOn) return;
  isMovingOn = true;
  setTimeout(() => location.replace(next), NEXT_WEEK_MS);
}

followTournament(show, true);
setInterval(() => {
  page += 1;
  show();
}, PAGE_MS);

const fullScreen = element("full-screen");
const offerFullScreen = () => {
  fullScreen.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
};
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", offerFullScreen);
offerFullScreen();

// The browser lets the screen sleep again whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => null);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
