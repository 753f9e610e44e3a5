/** What stands between the player and the match: the connection, a stop, or their own absence. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { request } from "../play/moves.js";
import { giveUp } from "../play/seating.js";
import { LOGGED_OUT, NO_SUCH_TABLE } from "../socket.js";
import { Countdown } from "./countdown.js";
import { closer, control } from "./parts.js";

/**
 * @typedef {import("./parts.js").Props["store"]} Store
 * @typedef {import("preact").ComponentChildren} Children
 */

/** @type {(kind: string, text: Children, way?: Children) => import("preact").VNode<any>} */
const show = (kind, text, way) =>
  h("p", { class: "banner", "data-banner": kind }, h("span", null, text), way);

/** @type {(href: string, text: string) => Children} */
const link = (href, text) => h("a", { class: "table-button", href }, text);

/** @param {Store} store */
export function banner(store) {
  const { session, ui } = store;
  const { code, cause } = ui.status;
  const { view, seat, left } = session;

  if (code === LOGGED_OUT) {
    const login = `/accounts/login/?next=${encodeURIComponent(location.pathname)}`;
    return show(
      "closed",
      cause || gettext("You have been logged out."),
      link(login, gettext("Log in")),
    );
  }
  const exit = link(store.options.exit.path, store.options.exit.label);
  if (code === NO_SUCH_TABLE)
    return show("closed", cause || gettext("This table has closed."), exit);
  if (session.isParked) {
    const text = gettext(
      "The match is stopped because of a fault on the server. The clocks are stopped too, and nobody loses anything. It will go on by itself once the fault is mended.",
    );
    const isSeated = view ? seat !== null : store.options.isSeated;
    const way = control("give-up", { onClick: () => giveUp(store) }, gettext("Give the match up"));
    return show("parked", text, h("span", { class: "ways-out" }, exit, isSeated && way));
  }
  if (session.offlineSince !== null) {
    const text = gettext("The connection is lost. Reconnecting…");
    return show("offline", [text, " ", h(Countdown, { text: () => absenceText(session) })]);
  }
  if (!view) return show("loading", gettext("Setting the table…"));
  if (left && !ui.hasReadLeft) {
    const close = closer("close-left", () => store.update({ hasReadLeft: true }));
    return show("left", store.options.left ?? leftText(left), close);
  }
  if (view.outcome) return null;
  if (view.paused) {
    const text = gettext("The match is waiting for its players to return.");
    const rest = view.plays_out && gettext("If they do not, bots will play it out.");
    return show("paused", [text, " ", rest]);
  }
  if (!store.canPlay || view.seats[store.bottom].state !== "away") return null;
  const back = control(
    "back",
    { class: "table-button is-primary", onClick: () => request(store, "back") },
    gettext("I am back"),
  );
  const limit = h(Countdown, { text: () => limitText(session, session.own?.leaves_at) });
  return show("away", [gettext("A bot is playing for you."), " ", limit], back);
}

/**
 * The server cannot be asked, so these are the earliest times: it may notice the loss later.
 * @param {Store["session"]} session
 */
function absenceText(session) {
  const { view, own, absence, offlineSince } = session;
  if (!own || !absence || offlineSince === null || view?.outcome) return "";
  const leavesAt = own.leaves_at ?? offlineSince + absence.limit;
  const seconds = Math.ceil(leavesAt - absence.limit + absence.stand_in - session.now());
  const standIn =
    seconds > 0 && own.leaves_at === null
      ? format(gettext("A bot takes over in {seconds} s."), { seconds })
      : gettext("A bot is playing for you.");
  return `${leavesAt > session.now() ? standIn : ""} ${limitText(session, leavesAt)}`;
}

/** @type {(session: Store["session"], leavesAt: number | null | undefined) => string} */
function limitText(session, leavesAt) {
  if (!leavesAt) return "";
  const cost = session.own?.leaving_cost;
  const left = Math.ceil(leavesAt - session.now());
  if (left <= 0) {
    return cost
      ? format(gettext("By now you may have lost your seat and {cost} rating points."), { cost })
      : gettext("By now you may have lost your seat.");
  }
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return cost
    ? format(gettext("Return within {time}, or lose {cost} rating points."), { time, cost })
    : format(gettext("Return within {time}, or lose your seat."), { time });
}

/** @param {import("../types.js").Departure} left */
function leftText({ cost, by_absence }) {
  const how = by_absence
    ? gettext("You were away too long, and lost your seat.")
    : gettext("You left this match.");
  const price = cost
    ? format(gettext("That counts as fleeing: −{cost} rating points."), { cost })
    : gettext("It cost you nothing.");
  return `${how} ${price}`;
}
