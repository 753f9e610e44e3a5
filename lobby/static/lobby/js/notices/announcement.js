/** The host's notice to all, as the bar's last row. Any socket of the page brings news of it. */

import { followSockets } from "../../../game/js/socket.js";
import { recall, remember } from "../../../game/js/storage.js";
import { element, pageData } from "../page.js";
import { bar } from "./room.js";

const ASK_EVERY_MS = 60_000;

/** @typedef {{id: number, message: string, lang: string} | null} Announcement */

/** @type {Announcement} */
let notice = pageData("announcement");
let hasSocket = false;
let isPressed = false;

const pattern = /** @type {HTMLTemplateElement} */ (element("announcement-row"));
const row = /** @type {HTMLElement} */ (pattern.content.firstElementChild);
const [words, button] = row.children;

function draw() {
  // The table changes its size with the bar, which must not happen under a dragged tile.
  if (isPressed) return;
  if (!notice || recall("dismissed-announcement") === notice.id) return row.remove();
  words.setAttribute("lang", notice.lang);
  if (words.textContent !== notice.message) words.textContent = notice.message;
  if (!row.isConnected) bar.append(row);
}

/** @param {{announcement: Announcement}} news */
function take({ announcement }) {
  notice = announcement;
  draw();
}

async function ask() {
  if (hasSocket || document.hidden) return;
  const response = await fetch("/api/announcement/").catch(() => null);
  if (response?.ok) take(await response.json());
}

button.addEventListener("click", () => {
  remember("dismissed-announcement", notice?.id);
  draw();
});
for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
  const follow = () => {
    isPressed = type === "pointerdown";
    setTimeout(draw); // After the click that ends it.
  };
  addEventListener(type, follow, { capture: true });
}
addEventListener("storage", draw);
document.addEventListener("visibilitychange", ask);
setInterval(ask, ASK_EVERY_MS);

followSockets((socket) => {
  socket.on("announcement", take);
  socket.on("status", ({ online }) => {
    hasSocket = online;
    // A new socket is silent about a notice that went while the page had none.
    if (online && notice) socket.send({ do: "announcement" });
  });
});
draw();
