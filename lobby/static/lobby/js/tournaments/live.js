/** Keeps a tournament's page up to date. The server draws its parts, and sends those that change. */

import { closeSocket, FINAL_CODES, openSocket } from "../../../game/js/socket.js";
import { showTimes } from "../../../site/js/times.js";
import { element, pageData } from "../page.js";

/** @typedef {{break_left: number | null, is_over: boolean}} Pace */

/**
 * @param {() => void} onChange Called now, and after any part was replaced.
 * @param {boolean} [screen] Whether it is the television's page.
 * @returns {() => boolean} Asks for news at once. False if there is no connection.
 */
export function followTournament(onChange, screen = false) {
  const path = `/ws/tournaments/${element("tournament").dataset.id}/`;
  /** @type {Pace} */
  let pace = pageData("pace");
  let heardAt = Date.now();

  function showClock() {
    const left = Math.max(0, Math.ceil((pace.break_left ?? 0) - (Date.now() - heardAt) / 1000));
    const words = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const clock = element("countdown");
    if (clock && clock.textContent !== words) clock.textContent = words;
  }

  onChange();
  if (pace.is_over) return () => true;
  showClock();
  setInterval(showClock, 250);

  const socket = openSocket(path);
  function follow() {
    const parts = [...document.querySelectorAll("[data-stamp]")];
    const has = parts.map((part) => part.getAttribute("data-stamp"));
    return socket.send({ do: "follow", screen, has });
  }
  socket.on("status", ({ online, code }) => {
    // They are logged out, or may no longer see it. The page says so itself.
    if (FINAL_CODES.includes(code)) location.reload();
    element("offline").hidden = online;
    if (online) follow();
  });
  socket.on("tournament", (news) => {
    [pace, heardAt] = [news.pace, Date.now()];
    for (const [name, part] of Object.entries(news.parts)) replace(element(name), part);
    onChange();
    showClock();
    // A television has no other socket for the host's notice.
    if (pace.is_over && !screen) closeSocket(path);
  });
  return () => pace.is_over || follow();
}

/**
 * What the reader has typed, chosen, opened or focused stays so.
 * @param {HTMLElement} holder
 * @param {{html: string, stamp: string}} part
 */
function replace(holder, { html, stamp }) {
  const before = [...holder.querySelectorAll("[id]")];
  const focused = holder.contains(document.activeElement) ? document.activeElement : null;
  holder.innerHTML = html;
  holder.dataset.stamp = stamp;
  showTimes(holder);
  for (const old of before) {
    const fresh = element(old.id);
    if (!fresh) continue;
    if (old instanceof HTMLDetailsElement) fresh.toggleAttribute("open", old.open);
    const isTyped = old instanceof HTMLInputElement && old.value !== old.defaultValue;
    if (isTyped || old instanceof HTMLSelectElement) Object.assign(fresh, { value: old.value });
    // The very field stays, and with it the caret.
    const isTyping = old === focused && old instanceof HTMLInputElement;
    if (isTyping) fresh.replaceWith(old);
    if (old === focused) element(old.id).focus({ preventScroll: true });
  }
}
