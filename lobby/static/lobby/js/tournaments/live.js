/** Keeps a tournament's page up to date. The server draws its parts, and says how often to ask. */

import { showTimes } from "../../../site/js/times.js";
import { element, pageData } from "../page.js";

/** @typedef {{wait: number, break_left: number | null, is_over: boolean}} Pace */

const STALLED_MS = 15_000;

/**
 * @param {() => void} onChange Called now, and after any part was replaced.
 * @param {string} [query] For the server.
 * @returns {() => Promise<void>} Asks at once.
 */
export function followTournament(onChange, query = "") {
  const path = `/tournaments/${element("tournament").dataset.id}/news/`;
  /** @type {Pace} */
  let pace = pageData("pace");
  let heardAt = Date.now();
  let timer = 0;
  let asked = 0;

  function breakLeft() {
    return pace.break_left === null ? null : pace.break_left - (Date.now() - heardAt) / 1000;
  }

  function showClock() {
    const left = Math.max(0, Math.ceil(breakLeft() ?? 0));
    const words = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const clock = element("countdown");
    if (clock && clock.textContent !== words) clock.textContent = words;
  }

  function askLater() {
    // The random share spreads out a crowd that came from its tables together.
    if (!pace.is_over) timer = setTimeout(ask, pace.wait * (750 + 500 * Math.random()));
  }

  async function ask() {
    clearTimeout(timer);
    if (document.hidden) return;
    const turn = ++asked;
    const stamps = [...document.querySelectorAll("[data-stamp]")].map((part) =>
      part.getAttribute("data-stamp"),
    );
    const signal = AbortSignal.timeout(STALLED_MS);
    const response = await fetch(`${path}?has=${stamps.join("-")}${query}`, { signal }).catch(
      () => null,
    );
    const news = response?.ok ? await response.json().catch(() => null) : null;
    if (turn !== asked) return;
    // They may no longer see it, which the page says itself.
    if (response?.status === 404) return location.reload();
    element("offline").hidden = Boolean(news);
    if (news) {
      [pace, heardAt] = [news.pace, Date.now()];
      const parts = Object.entries(news.parts);
      for (const [name, part] of parts) replace(element(name), part);
      if (parts.length) onChange();
      showClock();
    }
    askLater();
  }

  document.addEventListener("visibilitychange", ask);
  setInterval(showClock, 250);
  showClock();
  onChange();
  askLater();
  return ask;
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
