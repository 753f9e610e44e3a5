/** Keeps the form's presets and its single rules in step. templates/lobby/rule_choice.html has both. */

import { differences, ruleTags } from "../../game/js/rule-labels.js";
import { gettext } from "../../site/js/i18n.js";
import { element, filledFields } from "./page.js";

/** @type {(text: string | undefined) => string[]} */
const namesIn = (text) => text?.split(" ").filter(Boolean) ?? [];

/** @param {HTMLFormElement} form */
export function followRules(form) {
  const presets = [...element("presets").querySelectorAll("input")];
  const rules = [...element("single-rules").querySelectorAll("input")];
  const own = /** @type {HTMLInputElement} */ (element("preset-own"));
  /** @type {(rule: HTMLInputElement) => HTMLInputElement[]} Without these it would do nothing. */
  const needsOf = (rule) =>
    [...form.querySelectorAll("input")].filter(
      ({ name, value }) => value === "true" && namesIn(rule.dataset.needs).includes(name),
    );

  /** @type {(rule: HTMLInputElement, isOn: boolean) => void} */
  function set(rule, isOn) {
    rule.checked = isOn;
    if (isOn) for (const needed of needsOf(rule)) needed.checked = true;
  }

  function show() {
    for (const rule of rules) rule.checked &&= needsOf(rule).every(({ checked }) => checked);
    const chosen = filledFields(form);
    const found = differences(chosen);
    const names = found.map(({ name }) => name).join(" ");
    const preset = presets.find(({ dataset }) => dataset.rules === names) ?? own;
    preset.checked = true;
    // The mix stays on offer, so that looking at a preset does not lose it.
    if (preset === own) {
      own.dataset.rules = names;
      element("own-mix").hidden = false;
      element("preset-own-hint").textContent = found.map(({ label }) => label).join(" · ");
    }
    const sides = chosen.partners === "true" ? [gettext("Partners")] : [];
    const words = [...sides, ...ruleTags(chosen)].join(" · ");
    const status = element("rules-chosen");
    if (status.textContent !== words) status.textContent = words;
  }

  form.addEventListener("change", (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    if (presets.includes(target)) {
      for (const rule of rules) set(rule, namesIn(target.dataset.rules).includes(rule.name));
    } else if (rules.includes(target)) set(target, target.checked);
    // The mix's row comes and grows above, and must not move the next rule from under a finger.
    const { top } = target.getBoundingClientRect();
    show();
    form.closest("dialog")?.scrollBy(0, target.getBoundingClientRect().top - top);
  });
  show();
}
