/** The replay page. Its address always names the move, the seat and the racks that are shown. */

import { seatName } from "../../game/js/words.js";
import { h, render } from "../../site/js/preact.js";
import { byId, dataOf } from "./page.js";
import { Projector } from "./replay/projector.js";
import { Tape, unpack } from "./replay/tape.js";
import { Transport, watchKeys } from "./replay/transport.js";

// Safari allows a page 100 changes of address in 30 seconds, which a slider would use up.
const ADDRESS_MS = 350;

const { frames, notes, languages, label, ...place } = dataOf("replay");
const tape = new Tape(frames.concat(unpack(dataOf("packed-frames"))), notes);
const transport = byId("transport");
const caption = byId("caption");
const menu = /** @type {HTMLDialogElement} */ (byId("replay-menu"));
const form = /** @type {HTMLFormElement} */ (byId("replay-view"));
const projector = new Projector(byId("table"), tape, place, {
  languages,
  label,
  extras: { actions: byId("captions") },
});
let addressTimer = 0;

function address() {
  const { move, seat, showsAll } = projector.place;
  return `${location.origin}${location.pathname}?move=${move}&seat=${seat}${showsAll ? "" : "&racks=own"}`;
}

projector.onChange = () => {
  const { move, seat } = projector.place;
  render(h(Transport, { projector }), transport);
  byId("position").textContent = `${move}/${projector.tape.last}`;
  caption.textContent = projector.caption;
  byId("review").setAttribute("formaction", `review/${seat}/`);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address()), ADDRESS_MS);
};

byId("open-menu").onclick = () => {
  projector.goTo(projector.place.move);
  for (const [seat, name] of menu.querySelectorAll("bdi").entries()) {
    name.textContent = seatName(projector.tape.openView(projector.place.move), seat);
  }
  form.link.value = address();
  menu.showModal();
};
menu.addEventListener("click", ({ target }) => target === menu && menu.close());

form.onchange = () => {
  projector.show({ seat: Number(form.seat.value), showsAll: form.racks.checked });
  form.link.value = address();
};

byId("copy").onclick = async () => {
  form.link.select();
  // The clipboard is missing on plain HTTP. The link is then left selected, to copy by hand.
  await navigator.clipboard?.writeText(form.link.value).then(
    () => byId("copied").replaceChildren("✓"),
    () => {},
  );
};
menu.onclose = () => byId("copied").replaceChildren();

watchKeys(projector);
projector.show(place);
