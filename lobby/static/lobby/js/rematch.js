/** The rematch in the panel at a match's end, and the way to wherever the company has gone. */

import { format, gettext } from "../../site/js/i18n.js";
import { h, render } from "../../site/js/preact.js";
import { element, tablePath } from "./page.js";
import { ask, askAndGo } from "./requests.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {{table: Card | null, seated?: boolean, invited?: boolean, may_join?: boolean}} Company */

/** @type {(table: Card, company: Company) => string[]} What has happened, and the link's words. */
function wordsFor(table, { seated, invited }) {
  const goThere = gettext("Go to the new table");
  if (seated) return [gettext("You have a seat at the rematch."), goThere];
  if (table.status === "waiting") {
    const name = table.seats[table.owner ?? 0].name ?? "";
    const offer = format(gettext("{name} wants a rematch."), { name });
    return [invited ? offer : gettext("The company is gathering at a new table."), goThere];
  }
  if (table.status !== "running") {
    return [gettext("The rematch is over too."), gettext("See how it ended")];
  }
  return [gettext("The rematch has started."), gettext("Watch the rematch")];
}

/**
 * @param {import("../../game/js/socket.js").Connection} socket
 * @param {string} code
 */
export function addRematch(socket, code) {
  let isSeated = false;
  /** @type {Company} */
  let company = { table: null };
  let isLate = true;

  /** @type {(text: string, request: typeof ask | typeof askAndGo, path: string, kind: string) => any} */
  function button(text, request, path, kind) {
    const onClick = () =>
      request(`/api/tables/${path}/`, { only_before_start: true }, element("rematch-error"));
    const props = { class: "table-button rematch-button", "data-kind": kind, onClick };
    return h("button", { key: path, ...props }, text);
  }

  function draw() {
    const { table, invited, may_join } = company;
    const [note, link] = table ? wordsFor(table, company) : [];
    const content = [
      !table && isSeated && button(gettext("Rematch"), askAndGo, `${code}/rematch`, "ask"),
      table &&
        (invited && may_join
          ? button(gettext("Join the rematch"), askAndGo, `${table.id}/sit`, "join")
          : h("a", { class: "table-button", href: tablePath(table.id) }, link)),
      table && invited && button(gettext("No, thanks"), ask, `${table.id}/decline`, "decline"),
      h("p", { class: "rematch-note", role: "status" }, note),
      h("p", { class: "rematch-note", role: "alert", id: "rematch-error" }),
    ];
    render(h("div", { class: "rematch" }, content), element("match-end-extras"));
  }

  socket.on("snapshot", ({ seat, view }) => {
    isSeated = seat !== null;
    company = { table: null }; // If there is a rematch, word of it follows each snapshot.
    // A snapshot from before this module ran may have been followed by an offer.
    if (isLate && view?.outcome) socket.send({ do: "sync" });
    draw();
  });
  isLate = false;
  socket.on("moved_on", (news) => {
    company = news;
    draw();
  });
}
