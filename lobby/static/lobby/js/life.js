/** The line that says who else is here. Its words are in the page, and its numbers come live. */

import { openSocket } from "../../game/js/socket.js";
import { element } from "./page.js";

export function showLife() {
  const line = element("life");
  const socket = openSocket("/ws/lobby/");
  socket.on("status", ({ online }) => {
    // Numbers that nothing keeps up to date would be a lie.
    if (online) socket.send({ do: "count" });
    else delete line.dataset.company;
  });
  socket.on("others", (counts) => {
    for (const number of line.querySelectorAll("b")) {
      number.textContent = counts[number.dataset.count ?? ""];
    }
    line.dataset.company = String(counts.people > 0);
    // Otherwise the only match to watch may be the reader's own.
    line.dataset.watch = String(counts.to_watch > 0 && counts.playing > 0);
  });
}
