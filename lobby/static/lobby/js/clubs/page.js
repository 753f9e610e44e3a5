/** A club's page: keeps who is in, and its tables, up to date, and passes on its link. */

import { offerLink } from "../link-sharing.js";
import { element } from "../page.js";

const EVERY_MS = 4000;

const now = element("club-now");
let shown = "";
let isPressed = false;
let isFetching = false;

async function refresh() {
  if (document.hidden || isFetching) return;
  isFetching = true;
  const response = await fetch(now.dataset.source ?? "").catch(() => null);
  const html = response?.ok ? await response.text().catch(() => shown) : shown;
  isFetching = false;
  const role = response?.headers.get("Club-Role") ?? now.dataset.role;
  // They were admitted or removed, or the club has closed.
  if (response?.status === 404 || role !== now.dataset.role) return location.reload();
  // A button that is replaced under a finger would lose its tap.
  if (html === shown || isPressed) return;
  const focused = now.contains(document.activeElement) && document.activeElement?.id;
  shown = html;
  now.innerHTML = html;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    isPressed = type === "pointerdown";
  });
}
setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);

if (element("club-link")) offerLink(element("club-link"));
