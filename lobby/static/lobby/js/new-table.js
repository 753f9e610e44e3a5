/** The form for a new table. It comes back as it was last left in this browser. */

import { recall, remember } from "../../game/js/storage.js";
import { element, filledFields } from "./page.js";
import { askAndGo } from "./requests.js";
import { followRules } from "./rule-choice.js";

const KEY = "new-table";

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));

/** @returns {() => void} Shows it. */
export function setUpForm() {
  const dialog = /** @type {HTMLDialogElement} */ (element("new-table"));
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const [isPrivate, friendly] = [input("private"), input("friendly")];
  // A preset follows from the rules, and a guest does not choose to be friendly.
  const choices = [...form.querySelectorAll("input")].filter(
    ({ name, disabled, type }) => name !== "preset" && !disabled && type !== "hidden",
  );
  restore(choices, recall(KEY));
  followRules(form);
  showLength(form);

  // A private table is friendly, until the player says otherwise.
  let isFriendlyChosen = friendly.disabled || friendly.checked !== isPrivate.checked;
  form.addEventListener("change", ({ target }) => {
    isFriendlyChosen ||= target === friendly;
    if (target === isPrivate && !isFriendlyChosen) friendly.checked = isPrivate.checked;
    showLength(form);
    store(choices);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    store(choices);
    const { preset: _, ...options } = filledFields(form);
    askAndGo("/api/tables/", options, element("new-table-error"));
  });

  function show() {
    dialog.showModal();
    /** @type {HTMLElement} */ (form.querySelector("input:checked")).focus();
  }
  element("open-table").addEventListener("click", show);
  element("cancel-table").addEventListener("click", () => dialog.close());
  return show;
}

/**
 * @param {HTMLInputElement[]} choices
 * @param {any} stored Anything at all. Only what the form could have said is taken.
 */
function restore(choices, stored) {
  for (const choice of choices) {
    const value = stored?.[choice.name];
    if (choice.type !== "number") {
      if (choice.value === value) choice.checked = true;
    } else if (typeof value === "string" && /^\d+$/.test(value)) {
      choice.value = value;
      if (!choice.validity.valid) choice.value = choice.defaultValue;
    }
  }
}

/** @param {HTMLInputElement[]} choices */
function store(choices) {
  const made = choices.filter(({ type, checked }) => checked || type === "number");
  remember(KEY, Object.fromEntries(made.map(({ name, value }) => [name, value])));
}

/** @param {HTMLFormElement} form */
function showLength(form) {
  const isOneHand = new FormData(form).get("hands") === "1";
  element("hands-hint").hidden = !isOneHand;
  input("min-rating-value").disabled = isOneHand;
}
