/** The form for a club's house rules starts from those that it has. */

import { element, pageData } from "../page.js";
import { followRules } from "../rule-choice.js";

const form = /** @type {HTMLFormElement} */ (element("club-rules"));
const options = pageData("club-options");

for (const input of form.querySelectorAll("input")) {
  if (input.type === "number") input.value = options[input.name];
  else input.checked = input.value === String(options[input.name]);
}
followRules(form);
