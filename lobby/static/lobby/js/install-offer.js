/** Offers to install the site, until it is installed or the offer is turned down. */

import { recall, remember } from "../../game/js/storage.js";
import { installsByHand } from "../../site/js/installing.js";
import { element } from "./page.js";

const ANSWERED = "install-offer-answered";
const offer = element("install-offer");

/** @param {"prompt" | "by-hand"} way */
function show(way) {
  for (const part of offer.querySelectorAll("[data-way]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-way") !== way);
  }
  offer.hidden = recall(ANSWERED) === true;
}

function close() {
  remember(ANSWERED, true);
  offer.hidden = true;
}

// A browser sends it only for a site that it could install and has not.
addEventListener("beforeinstallprompt", (/** @type {any} */ chance) => {
  chance.preventDefault();
  element("install").onclick = () => {
    close();
    chance.prompt();
  };
  show("prompt");
});
addEventListener("appinstalled", close);
element("decline-install").addEventListener("click", close);
if (installsByHand) show("by-hand");
