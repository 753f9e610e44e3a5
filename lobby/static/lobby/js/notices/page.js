/** What every page of a logged-in player runs. */

import { openSocket } from "../../../game/js/socket.js";
import { showInBar } from "./bar.js";
import { atLoad, connect, followStanding, isPageOf } from "./standing.js";
import { goAtTheStart } from "./start.js";

followStanding(goAtTheStart);
followStanding(showInBar);

document.addEventListener("click", async ({ target }) => {
  const name = /** @type {Element} */ (target)
    .closest?.("[data-player]")
    ?.getAttribute("data-player");
  if (name) (await import("../friends/menu.js")).openMenu(name);
});

const { seat } = atLoad;
if (seat?.status === "running" && isPageOf(seat.table)) {
  // Nothing needs telling to someone who plays, so a match costs no second socket until it is over.
  const table = openSocket(`/ws/tables/${seat.table}/`);
  new Promise((resolve) => {
    table.on("snapshot", ({ seat, view }) => (seat === null || view?.outcome) && resolve(null));
    table.on("event", ({ changes }) => changes?.outcome && resolve(null));
  }).then(connect);
} else {
  connect();
}
