/** A tournament's page. Its forms go to the API: templates/lobby/tournaments/own.html has most. */

import { remember } from "../../../game/js/storage.js";
import { element, ignoreSecondTaps } from "../page.js";
import { ask, notify } from "../requests.js";
import "../sharing.js";
import { followTournament } from "./live.js";

const page = element("tournament");
const question = /** @type {HTMLDialogElement} */ (element("question"));

/** The standings are drawn once for everyone, so the reader's row is found here. */
function markOwnRow() {
  for (const name of element("standings").querySelectorAll("bdi")) {
    if (name.textContent === page.dataset.reader) name.closest("tr, li")?.classList.add("is-own");
  }
}

// A tab at a table then listens for the round's start: see notices/page.js.
remember("tournament-seen", Date.now());

const refresh = followTournament(markOwnRow);

/** @type {(words: string, yes: string) => Promise<boolean>} */
function isConfirmed(words, yes) {
  element("question-words").textContent = words;
  element("question-yes").textContent = yes;
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => {
    question.onclose = () => resolve(question.returnValue === "yes");
  });
}

page.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { does, asks } = form.dataset;
  if (!does) return;
  event.preventDefault();
  const body = Object.fromEntries(new FormData(form));
  const words = asks?.replace("{name}", () => String(body.username));
  if (words && !(await isConfirmed(words, form.querySelector("button")?.textContent ?? ""))) return;
  const isDone = await ask(`/api/tournaments/${page.dataset.id}/${does}/`, body);
  if (isDone) notify("");
  if (!refresh() && isDone) location.reload();
});

page.addEventListener("click", ({ target }) => {
  if (target === element("show-all")) element("standings").classList.add("shows-all");
});

// Entering puts other buttons under the finger.
ignoreSecondTaps(element("own"));
