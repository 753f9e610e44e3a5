/** The guided hand: the real table, with a coach above it. */

import { mountTable } from "../../game/js/table.js";
import { figure, seatName } from "../../game/js/words.js";
import { gettext } from "../../site/js/i18n.js";
import { h, render } from "../../site/js/preact.js";
import { pointerIn } from "./learn/pointing.js";
import { FIRST_MELD, stepFor } from "./learn/steps.js";
import { Tutor } from "./learn/tutor.js";
import { byId, dataOf } from "./page.js";

const FINALE_MS = 900;
/** The step with which each chapter after the first begins. */
const CHAPTERS = ["count", "take", "lay_off", "swap", "done"];

const { opening, botSeconds, languages } = dataOf("lesson");
const tutor = new Tutor(opening, botSeconds);
const hidden = { layOffAll: false, leave: false, clock: false, fairness: false, results: false };
const store = mountTable(byId("table"), tutor.channel, { ...hidden, languages });
const point = pointerIn(byId("pointer"));
/** @type {Set<string>} */
const seen = new Set();
let chapter = 0;
/** @type {import("./learn/steps.js").Step} */
let step;

function coach() {
  const { session, ui } = store;
  if (ui.dialog?.kind === "count") seen.add("count");
  if (session.isSettled && !ui.drag) step = stepFor({ store, answer: tutor.answer, seen });
  chapter = Math.max(chapter, CHAPTERS.indexOf(step.name) + 1);
  byId("coach").dataset.step = session.isSettled ? step.name : "";
  if (byId("advice").textContent !== step.text) say();
  // After the frame in which the table lays out its melds.
  requestAnimationFrame(() => point(session.isSettled && !store.ui.dialog ? step : null));
}

function say() {
  byId("advice").replaceChildren(
    Object.assign(document.createElement("span"), { textContent: step.text }),
  );
  const help = byId("help");
  help.textContent = step.isTalk ? gettext("Go on") : gettext("Do it for me");
  help.classList.toggle("is-primary", !!step.isTalk);
  help.classList.toggle("is-idle", !step.act);
  for (const [number, item] of [...byId("chapters").children].entries()) {
    item.classList.toggle("is-done", number < chapter);
    item.ariaCurrent = number === chapter ? "step" : null;
  }
}

function celebrate() {
  const { view } = store;
  const scores = view.sheet[0].map((score, seat) =>
    h("div", null, h("dt", null, seatName(view, seat)), h("dd", null, figure(score))),
  );
  render(scores, byId("scores"));
  /** @type {HTMLDialogElement} */ (byId("finale")).showModal();
}

byId("help").onclick = () => {
  if (!store.session.isSettled) return;
  step.act?.();
  store.refresh();
};
tutor.onHint = () => store.notify(step.text, "news");
tutor.channel.on("event", ({ kind }) => kind === "hand_end" && setTimeout(celebrate, FINALE_MS));
// The way on to a real match is in this card, so it stays.
byId("finale").onclose = celebrate;

tutor.begin();
const drawTable = store.onChange;
store.onChange = () => {
  drawTable();
  coach();
};
store.rack.arrange([FIRST_MELD.slice(0, 2)]);
store.refresh();
