/** What every page of a logged-in player runs. */

import { openSocket } from "../../../game/js/socket.js";
import { showInBar, tellOfFault } from "./bar.js";
import { atLoad, connect, disconnect, followStanding, isPageOf } from "./standing.js";
import { goAtTheStart } from "./start.js";

followStanding(goAtTheStart);
followStanding(showInBar);

document.addEventListener("click", async ({ target }) => {
  const name = /** @type {Element} */ (target)
    .closest?.("[data-player]")
    ?.getAttribute("data-player");
  if (!name) return;
  const menus = await import("../friends/menu.js").catch(() => null);
  if (!(await menus?.openMenu(name))) tellOfFault("no_menu");
});

/** @param {{state: string}} seat */
const isPerson = ({ state }) => state !== "bot" && state !== "free";

/**
 * Nothing needs telling to someone who plays with others, so that costs no second socket.
 * @param {typeof atLoad} drawn
 * @returns {boolean} Whether that is so on this page.
 */
function restDuringMatch({ seat, isEntrant }) {
  if (seat?.status !== "running" || seat.alone || isEntrant || !isPageOf(seat.table)) return false;
  disconnect(seat);
  const table = openSocket(`/ws/tables/${seat.table}/`);
  new Promise((resolve) => {
    // They may have entered a tournament in another tab.
    addEventListener("storage", ({ key }) => key?.endsWith("tournament-seen") && resolve(null));
    table.on("snapshot", ({ seat, view }) => {
      if (seat === null || view?.outcome || view?.seats.filter(isPerson).length < 2) resolve(null);
    });
    table.on(
      "event",
      ({ kind, changes }) => (kind === "leave" || changes?.outcome) && resolve(null),
    );
  }).then(connect);
  return true;
}

if (!restDuringMatch(atLoad)) connect();
addEventListener("turned-into-match", (event) =>
  restDuringMatch(/** @type {CustomEvent} */ (event).detail),
);
