/** The whole table. table.css puts each part in its place. */

import { gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { UPRIGHT } from "../rack/rack.js";
import { Actions, Tools } from "./bars.js";
import { Board } from "./board.js";
import { Dialog } from "./dialog.js";
import { Ending } from "./ending.js";
import { Facts } from "./facts.js";
import { Messages } from "./messages.js";
import { classes, control } from "./parts.js";
import { Middle, Pocket, Thrown } from "./piles.js";
import { Price } from "./price.js";
import { RackView } from "./rack.js";
import { SeatPlate } from "./seat.js";

/** @param {import("./parts.js").Props} props */
export function Scene({ store }) {
  const { session, ui, options, bottom } = store;
  const { view } = session;
  const isOver = options.results && view?.phase.endsWith("over");
  const isCovered = isOver && !ui.isPeeking;
  const [right, top, left] = [1, 2, 3].map((step) => (bottom + step) % 4);
  const unpeek = {
    class: "table-button is-primary unpeek",
    onClick: () => store.update({ isPeeking: false }),
  };
  return h(
    "div",
    {
      class: classes(
        "table",
        store.rack.shape === UPRIGHT ? "is-upright" : "is-wide",
        store.canPlay && session.isMyTurn && "is-my-turn",
        view?.racks && "shows-racks",
        !store.isAided && "is-unaided",
        session.missed.length > 0 && "has-missed",
        ui.isPeeking && "is-peeking",
      ),
      "data-phase": view?.phase,
      "data-seq": session.isSettled ? session.seq : undefined,
    },
    view && h(Facts, { store }),
    view && h(Tools, { store }),
    view && [right, top, left].map((seat) => h(SeatPlate, { store, seat })),
    view &&
      h(
        "div",
        { class: "play", inert: isCovered },
        [right, top].map((seat) => h(Pocket, { store, seat })),
        h(Board, { store }),
        h(Pocket, { store, seat: left }),
        h(Middle, { store }),
        h(Actions, { store }),
        store.canPlay && view.costs.taken_tile_penalty && h(Price, { store }),
        h(Pocket, { store, seat: bottom }),
        h(Thrown, { store }),
        h(RackView, { store }),
      ),
    isCovered && h(Ending, { store }),
    isOver && ui.isPeeking && control("unpeek", unpeek, gettext("See the result")),
    h(Messages, { store }),
    ui.dialog && h(Dialog, { key: ui.dialog.kind, store, dialog: ui.dialog }),
    h("div", { key: "air", class: "air", "aria-hidden": "true" }),
  );
}
