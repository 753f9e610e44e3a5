/** Tells someone who waits of people at another table, and moves them there at a tap. */

import { sound } from "../../game/js/feel/sound.js";
import { ruleTags } from "../../game/js/rule-labels.js";
import { recall } from "../../game/js/storage.js";
import { ApiError, api } from "../../site/js/api.js";
import { maySignUp } from "../../site/js/door.js";
import { format, gettext, ngettext } from "../../site/js/i18n.js";
import { h, render } from "../../site/js/preact.js";
import { element, isMoving, sitPath, tablePath } from "./page.js";
import { matchLength } from "./table-top.js";

/** @typedef {{table: import("./types.js").Card, people: number, needs_account: boolean}} Offer */

/** @type {Set<string>} */
const dismissed = new Set();

/** @type {(offer: Offer) => string} */
const keyOf = ({ table, people }) => `${table.id}:${people}`;

/**
 * @param {import("../../game/js/socket.js").Connection} socket The waiting table's.
 * @param {(text: string) => void} notify For a refusal.
 */
export function offerOtherTables(socket, notify) {
  const place = Object.assign(document.createElement("div"), { role: "status" });
  document.body.prepend(place);
  /** @type {Offer | null} */
  let offer = null;
  let hasRoom = false;

  /** @param {string} to */
  async function move(to) {
    if (isMoving()) return;
    // The table that is left may close, which must not lead this page anywhere.
    const { dataset } = element("notice-bar");
    dataset.moving = "";
    try {
      await api(`/api/tables/${to}/move-here/`, {});
      location.replace(tablePath(to));
    } catch (error) {
      delete dataset.moving;
      if (!(error instanceof ApiError)) throw error;
      notify(error.message);
    }
  }

  /** @param {Offer | null} next */
  function show(next) {
    offer = next;
    const shown = hasRoom && next && !dismissed.has(keyOf(next)) ? next : null;
    if (shown && !place.firstChild) {
      sound({ settings: { sound: recall("settings")?.sound !== false } }, "arrival");
    }
    const dismiss = () => {
      if (shown) dismissed.add(keyOf(shown));
      show(offer);
    };
    render(shown && h(Strip, { offer: shown, move, dismiss }), place);
  }

  socket.on("elsewhere", (news) => show(news.offer));
  socket.on("status", ({ online }) => online || show(null));
  // A new connection begins with this message.
  socket.on("table", ({ table }) => {
    hasRoom = table.status === "waiting" && !table.private && table.free > 0;
    if (hasRoom) socket.send({ do: "look_around" });
    show(offer);
  });
}

/** @param {{offer: Offer, move: (to: string) => void, dismiss: () => void}} props */
function Strip({ offer: { table, people: count, needs_account }, move, dismiss }) {
  const news = table.rated
    ? ngettext(
        "{count} person waits at a rated table",
        "{count} people wait at a rated table",
        count,
      )
    : ngettext(
        "{count} person waits at an unrated table",
        "{count} people wait at an unrated table",
        count,
      );
  const terms = [
    matchLength(table),
    table.partners ? gettext("Partners") : gettext("Solo"),
    ...ruleTags(table),
  ];
  const go = { class: "elsewhere-go" };
  const label = gettext("Stay at this table");
  return h(
    "div",
    { class: "elsewhere" },
    h("p", null, h("b", null, format(news, { count })), h("small", null, terms.join(" · "))),
    needs_account
      ? maySignUp &&
          h("a", { ...go, href: `${sitPath(table.id, null)}?move=1` }, gettext("Sign up to join"))
      : h("button", { ...go, onClick: () => move(table.id) }, gettext("Move there")),
    h("button", { "aria-label": label, title: label, onClick: dismiss }, "×"),
  );
}
