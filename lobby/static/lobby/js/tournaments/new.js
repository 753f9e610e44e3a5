/** The form for a new tournament. */

import { ApiError, api } from "../../../site/js/api.js";
import { element, filledFields } from "../page.js";
import { followRules } from "../rule-choice.js";

const USUAL_HOUR = 21;

const form = /** @type {HTMLFormElement} */ (element("new-tournament"));
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));
let isSent = false;

/** This evening, or tomorrow's if that is near, as the field writes it. */
function nextEvening() {
  const when = new Date();
  if (when.getHours() >= USUAL_HOUR - 1) when.setDate(when.getDate() + 1);
  const day = new Date(Date.UTC(when.getFullYear(), when.getMonth(), when.getDate(), USUAL_HOUR));
  return day.toISOString().slice(0, 16);
}

function showWhatFits() {
  const setTime = /** @type {HTMLFieldSetElement} */ (element("set-time"));
  setTime.hidden = setTime.disabled = !input("at-set-time").checked;
  const [isDuplicate, voids] = [input("duplicate").checked, input("four_pairs_void")];
  voids.disabled = isDuplicate;
  element("no-voids").hidden = !isDuplicate;
  if (isDuplicate) voids.checked = false;
}

function wanted() {
  const { preset: _, when, plays: __, audience, starts_at, ...others } = filledFields(form);
  return {
    ...others,
    public: audience === "public",
    club: String(audience).match(/^club:(.+)/)?.[1] ?? null,
    // The browser reads a time without a zone in its own.
    starts_at: when ? new Date(String(starts_at)) : null,
  };
}

/** @param {ApiError} error */
function explain({ message, field }) {
  element("form-error").textContent = message;
  const control = field ? form.elements.namedItem(field) : null;
  if (!(control instanceof HTMLElement)) return;
  // The API names a field as programs know it.
  const label = form.querySelector(`label[for="${control.id}"]`)?.textContent;
  if (label) element("form-error").textContent = message.replace(`“${field}”`, `“${label}”`);
  unfold(control);
  control.setAttribute("aria-invalid", "true");
  control.focus();
}

/** @param {Element} control */
function unfold(control) {
  for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(control);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSent) return;
  isSent = true;
  try {
    const { id } = await api("/api/tournaments/", wanted());
    // It is made either way, and its page offers to enter.
    if (input("plays").checked) await api(`/api/tournaments/${id}/join/`, {}).catch(() => null);
    location.replace(`/tournaments/${id}/`);
  } catch (error) {
    isSent = false;
    if (!(error instanceof ApiError)) throw error;
    explain(error);
  }
});

form.addEventListener("input", () => {
  element("form-error").replaceChildren();
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
});
// The browser cannot point at a field that is folded away.
form.addEventListener("invalid", ({ target }) => unfold(/** @type {Element} */ (target)), true);
form.addEventListener("change", showWhatFits);
input("starts_at").value ||= nextEvening();
// Or a year of six digits could be typed, which is no date.
input("starts_at").max = "9999-12-31T23:59";
showWhatFits();
followRules(form);
