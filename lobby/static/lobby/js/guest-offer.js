/** Offers a guest an account in the panel at a match's end, until they have one. */

import { gettext } from "../../site/js/i18n.js";
import { h, render } from "../../site/js/preact.js";
import { element, signUpPath } from "./page.js";

/**
 * @param {import("../../game/js/socket.js").Connection} socket
 * @param {string} code
 */
export function offerSignUp(socket, code) {
  const line = Object.assign(document.createElement("p"), { className: "guest-offer" });
  const link = h("a", { href: signUpPath(code) }, gettext("Sign up"));
  render([h("span", null, gettext("Keep your name and your matches:")), " ", link], line);
  // Only once the rematch is drawn there, so that Preact never finds a stranger in its element.
  const stop = socket.on("snapshot", () => element("match-end-extras").append(line));
  socket.on("signed_up", () => {
    stop();
    line.remove();
  });
}
