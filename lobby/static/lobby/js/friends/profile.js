/** The buttons on another player's profile. */

import { element } from "../page.js";
import { redraw, wireActions } from "./actions.js";
import { followRequests } from "./requests.js";

const holder = element("profile-actions");
wireActions(holder);

let isAsking = Boolean(holder.querySelector("[data-change=accept]"));
followRequests((names) => {
  const { name = "" } = /** @type {HTMLElement} */ (holder.firstElementChild).dataset;
  if (names.includes(name) !== isAsking) redraw(holder);
  isAsking = names.includes(name);
});
