/** The form for a new table: a private one is friendly, until the player says otherwise. */

import { element } from "./page.js";

const isPrivate = /** @type {HTMLInputElement} */ (element("private"));
const friendly = /** @type {HTMLInputElement} */ (element("friendly"));
let isChosen = friendly.disabled;

friendly.addEventListener("change", () => {
  isChosen = true;
});
isPrivate.addEventListener("change", () => {
  if (!isChosen) friendly.checked = isPrivate.checked;
});
