/** The switch for alerts. Its words, for each state, are in templates/lobby/push_switch.html. */

import { ApiError } from "../../../site/js/api.js";
import { installsByHand } from "../../../site/js/installing.js";
import { element } from "../page.js";
import { canPush, subscribe, unsubscribe } from "./subscription.js";

const panel = element("push-switch");
const button = /** @type {HTMLButtonElement} */ (panel.querySelector("button"));
const fault = /** @type {HTMLElement} */ (panel.querySelector("[role=alert]"));
const { key = "", failed = "" } = panel.dataset;

let isOn = "subscribed" in panel.dataset;
let isBusy = false;
let wasTapped = false;

function state() {
  if (canPush) {
    if (Notification.permission === "denied") return "denied";
    return isOn && Notification.permission === "granted" ? "on" : "off";
  }
  // iPhones and iPads have push only in a site that was added to the home screen.
  return isSecureContext && installsByHand ? "install" : "unable";
}

function draw() {
  const now = state();
  for (const part of panel.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-when")?.split(" ").includes(now));
  }
  // Not `disabled`, which would drop the keyboard's focus.
  button.setAttribute("aria-disabled", String(isBusy));
  // An offer that cannot be taken up is not made. The account page says why.
  const isHopeless = now === "unable" || (now === "denied" && !wasTapped);
  panel.hidden = isHopeless && "offer" in panel.dataset;
}

async function toggle() {
  if (state() === "on") {
    await unsubscribe();
    isOn = false;
  } else if ((await Notification.requestPermission()) === "granted") {
    isOn = false;
    await subscribe(key, false);
    isOn = true;
  }
}

button.addEventListener("click", async () => {
  if (isBusy) return;
  isBusy = wasTapped = true;
  fault.textContent = "";
  draw();
  await toggle().catch((error) => {
    const isExplained = error instanceof ApiError && error.code !== "unreachable";
    fault.textContent = isExplained ? error.message : failed;
  });
  isBusy = false;
  draw();
});
// The permission may have been changed in the browser's settings meanwhile.
addEventListener("focus", draw);
draw();

// A browser may have replaced or dropped its subscription since the player gave their leave.
if (state() === "on") {
  isBusy = true;
  draw();
  subscribe(key, true)
    .catch((error) => {
      isOn = error?.code === "unreachable";
    })
    .then(() => {
      isBusy = false;
      draw();
    });
}
