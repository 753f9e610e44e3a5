/** The buttons on another player's profile. */

import { api } from "../../../site/js/api.js";
import { element } from "../page.js";
import { redraw, wireActions } from "./actions.js";
import { followRequests } from "./requests.js";

const READ_EVERY_MS = 5000;

const holder = element("profile-actions");
wireActions(holder);

const shownName = () => /** @type {HTMLElement} */ (holder.firstElementChild).dataset.name ?? "";

// An answer to one's own request raises no notice.
setInterval(async () => {
  if (document.hidden || !holder.querySelector("[data-change=withdraw]")) return;
  const now = await api(`/api/friends/${encodeURIComponent(shownName())}/`).catch(() => null);
  if (now && now.relation !== "outgoing") redraw(holder);
}, READ_EVERY_MS);

let isAsking = Boolean(holder.querySelector("[data-change=accept]"));
followRequests((names) => {
  const name = shownName();
  if (names.includes(name) !== isAsking) redraw(holder);
  isAsking = names.includes(name);
});
