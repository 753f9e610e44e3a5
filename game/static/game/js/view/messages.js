/** What the table tells the player: the state of the connection, a refusal, and each move aloud. */

import { gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { request } from "../play/moves.js";
import { giveUp } from "../play/seating.js";
import { control } from "./parts.js";

/** @typedef {import("./parts.js").Props} Props */

/** @param {Props} props */
export function Messages({ store }) {
  const { notice, spoken } = store.ui;
  return h(
    "div",
    { class: "messages" },
    h("div", { role: "status" }, banner(store)),
    h(
      "div",
      { role: "alert" },
      notice && h("p", { class: "table-notice", "data-tone": notice.tone }, notice.text),
    ),
    h(
      "div",
      { class: "visually-hidden", role: "log" },
      spoken.map(({ id, text }) => h("p", { key: id }, text)),
    ),
  );
}

/** @param {Props["store"]} store */
function banner(store) {
  const { online, code, cause } = store.ui.status;
  const { view, seat, isParked } = store.session;
  /** @type {(kind: string, text: string, way?: import("preact").ComponentChild) => import("preact").ComponentChild} */
  const show = (kind, text, way) => h("p", { class: "banner", "data-banner": kind }, text, way);
  /** @type {(href: string, text: string) => import("preact").ComponentChild} */
  const link = (href, text) => h("a", { class: "table-button", href }, text);

  if (code === 4401) {
    const login = `/accounts/login/?next=${encodeURIComponent(location.pathname)}`;
    return show("closed", gettext("You have been logged out."), link(login, gettext("Log in")));
  }
  const toLobby = link("/", gettext("Back to the lobby"));
  if (code === 4404) return show("closed", cause || gettext("This table has closed."), toLobby);
  if (isParked) {
    const text = gettext(
      "The match is stopped because of a fault on the server. The clocks are stopped too, and nobody loses anything. It will go on by itself once the fault is mended.",
    );
    const isSeated = view ? seat !== null : store.options.isSeated;
    const way = control("give-up", { onClick: () => giveUp(store) }, gettext("Give the match up"));
    return show("parked", text, h("span", { class: "ways-out" }, toLobby, isSeated && way));
  }
  if (!online) return show("offline", gettext("The connection is lost. Reconnecting…"));
  if (!view) return show("loading", gettext("Setting the table…"));
  if (view.outcome) return null;
  if (view.paused)
    return show("paused", gettext("The match is waiting for its players to return."));
  if (!store.canPlay || view.seats[store.bottom].state !== "away") return null;
  const back = control(
    "back",
    { class: "table-button is-primary", onClick: () => request(store, "back") },
    gettext("I am back"),
  );
  return show("away", gettext("A bot is playing for you."), back);
}
