/** The pause between a warm-up and the real match, so that no tap meant for one hits the other. */

import { sound } from "../../../game/js/feel/sound.js";
import { gettext } from "../../../site/js/i18n.js";
import { h, render } from "../../../site/js/preact.js";

const SECONDS = 3;

/** @param {import("../../../game/js/play/store.js").Store} store */
export async function countDown(store) {
  const title = gettext("Your match is starting!");
  const dialog = document.body.appendChild(document.createElement("dialog"));
  Object.assign(dialog, { className: "real-start", ariaLabel: title });
  dialog.showModal();
  document.title = `● ${title}`;
  sound(store, "end");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  for (let left = SECONDS; left > 0; left--) {
    render([h("h2", null, title), h("b", null, left)], dialog);
    if (left < SECONDS) sound(store, "tick");
    // Nobody watches a hidden tab, whose timers may be slowed while the turn's clock is not.
    if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}
