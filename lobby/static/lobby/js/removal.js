/** The owner's question before a person is removed. */

import { format, gettext } from "../../site/js/i18n.js";
import { element } from "./page.js";

/**
 * @param {string} name
 * @param {(mayReturn: boolean) => void} remove
 */
export function askToRemove(name, remove) {
  const dialog = /** @type {HTMLDialogElement} */ (element("removal"));
  const bar = /** @type {HTMLInputElement} */ (element("removal-bar"));
  element("removal-title").textContent = format(gettext("Remove {name} from the table?"), { name });
  bar.checked = false;
  element("removal-yes").onclick = () => remove(!bar.checked);
  dialog.showModal();
}
