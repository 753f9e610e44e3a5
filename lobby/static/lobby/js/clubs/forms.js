/**
 * Sends each form that has `data-post` to that route, after its `data-ask`. Then it says its
 * `data-done`, goes to its `data-then` with the answer's id, or else reloads the page.
 */

import { filledFields } from "../page.js";
import { ask, notify } from "../requests.js";

/** @param {HTMLFormElement} form */
async function send(form) {
  const { post = "", ask: question, done, then } = form.dataset;
  if (question && !confirm(question)) return;
  const boxes = [...form.querySelectorAll("input")].filter(({ type }) => type === "checkbox");
  const switches = Object.fromEntries(boxes.map(({ name, checked }) => [name, checked]));
  const place = /** @type {HTMLElement | null} */ (form.querySelector(".field-error"));
  const answer = await ask(post, { ...filledFields(form), ...switches }, place ?? undefined);
  if (!answer) {
    if ("onChange" in form.dataset) form.reset();
  } else if (done) {
    for (const box of boxes) box.defaultChecked = box.checked;
    notify(done);
  } else if (then) location.assign(then.replace("{id}", answer.id));
  else location.reload();
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.post) return;
  event.preventDefault();
  send(form);
});

document.addEventListener("change", ({ target }) => {
  const { form } = /** @type {HTMLInputElement} */ (target);
  if (form && "onChange" in form.dataset) send(form);
});
