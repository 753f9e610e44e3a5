/** The rematch button in the panel at a match's end. */

import { format, gettext } from "../../site/js/i18n.js";
import { h, render } from "../../site/js/preact.js";
import { element } from "./page.js";
import { askAndGo } from "./requests.js";

/**
 * @param {import("../../game/js/socket.js").Connection} socket
 * @param {string} code
 */
export function addRematch(socket, code) {
  let isSeated = false;
  let offeredBy = "";
  let isLate = true;

  function draw() {
    const onClick = () => askAndGo(`/api/tables/${code}/rematch/`, {}, element("rematch-error"));
    const offer = offeredBy && format(gettext("{name} wants a rematch."), { name: offeredBy });
    const content = [
      h(
        "button",
        { class: "table-button rematch-button", "data-offered": Boolean(offer), onClick },
        offer ? gettext("Join the rematch") : gettext("Rematch"),
      ),
      h("p", { class: "rematch-note", role: "status" }, offer),
      h("p", { class: "rematch-note", role: "alert", id: "rematch-error" }),
    ];
    render(isSeated ? content : null, element("match-end-extras"));
  }

  socket.on("snapshot", ({ seat, view }) => {
    isSeated = seat !== null;
    // A snapshot from before this module ran may have been followed by an offer.
    if (isLate && view?.outcome) socket.send({ do: "sync" });
    draw();
  });
  isLate = false;
  socket.on("rematch", ({ by }) => {
    offeredBy = by;
    draw();
  });
}
