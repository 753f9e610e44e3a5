/** What every plain POST form needs: today's CSRF token, and to be sent only once. */

import { csrfToken } from "./api.js";

// After this long a form may be sent again, since its player may have stopped the loading.
const PATIENCE_MS = 10_000;

/** @type {Map<HTMLFormElement, number>} */
const sentAt = new Map();

// On the window, so that a script which sends a form itself has had its say.
window.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const field = form.elements.namedItem("csrfmiddlewaretoken");
  if (event.defaultPrevented || !(field instanceof HTMLInputElement)) return;
  if (event.timeStamp < (sentAt.get(form) ?? -Infinity) + PATIENCE_MS) {
    event.preventDefault();
    return;
  }
  sentAt.set(form, event.timeStamp);
  // A log-in in another tab has changed it.
  field.value = csrfToken() || field.value;
});

window.addEventListener("pageshow", () => sentAt.clear());

// A page that answers a form forgets that form, so reloading it only shows the page.
if (document.querySelector(".account-card")) history.replaceState(history.state, "", location.href);
