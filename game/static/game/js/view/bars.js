/** The tools, and the row of buttons: the book's six, and İşle. */

import { gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { hasFullScreen, toggleFullScreen } from "../feel/full-screen.js";
import { whyNoLayOff } from "../play/laying-off.js";
import { askForBest, collect, giveBack, layAll, play, request } from "../play/moves.js";
import { tally, validGroups } from "../rack/tally.js";
import { Onlooking } from "./offer.js";
import { adopt, classes, control, icon } from "./parts.js";

/** @typedef {import("./parts.js").Props} Props */

/** @param {Props} props */
export function Tools({ store }) {
  /** @type {(name: string, picture: Parameters<typeof icon>[0], label: string, onClick: () => void) => import("preact").ComponentChild} */
  const tool = (name, picture, label, onClick) =>
    control(
      name,
      { key: name, class: "tool-button", "aria-label": label, title: label, onClick },
      icon(picture),
    );
  return h(
    "div",
    { class: "tools" },
    store.canPlay &&
      hasFullScreen() &&
      tool("full-screen", "screen", gettext("Full screen"), toggleFullScreen),
    store.canPlay &&
      store.isAided &&
      !(store.view.rated || store.view.friendly || store.view.occasion) &&
      tool("hint", "hint", gettext("Hint"), () => request(store, "hint")),
    adopt(store.options.extras?.toolbar),
    control(
      "sheet",
      { class: "tool-button is-named", onClick: () => store.update({ dialog: { kind: "sheet" } }) },
      icon("sheet"),
      h("span", null, gettext("Score sheet")),
    ),
    tool("settings", "menu", gettext("Settings"), () =>
      store.update({ dialog: { kind: "settings" } }),
    ),
  );
}

/** @param {Props} props */
export function Actions({ store }) {
  const isWatching = store.session.seat === null && !store.options.readOnly;
  const buttons = store.canPlay ? bookButtons(store) : isWatching && h(Onlooking, { store });
  return h("div", { class: "actions" }, buttons, adopt(store.options.extras?.actions));
}

/** @param {Props["store"]} store */
function bookButtons(store) {
  const { view, session, bottom, ui, rack } = store;
  const onRack = tally(validGroups(rack.arrangement, view));
  const isReady = (/** @type {"melds" | "pairs"} */ kind) =>
    onRack[kind] > 0 &&
    (!!view.openings[bottom] || onRack[kind] + view.laid[kind] >= view.needs[bottom][kind]);
  /** @type {(kind: string, label: string, onClick: () => void, isUseful?: boolean) => import("preact").ComponentChild} */
  const button = (kind, label, onClick, isUseful = false) => {
    const isAllowed = kind === "count" || session.allows(kind === "lay_off_all" ? "lay_off" : kind);
    const look = classes(
      "table-button",
      isAllowed && isUseful && store.isAided && "is-primary",
      ui.hint?.do === kind && "is-hinted",
    );
    // Never truly disabled: pressing it is how a player learns why it cannot be used.
    return control(kind, { class: look, "aria-disabled": !isAllowed, onClick }, label);
  };
  return [
    button("lay", gettext("Lay melds"), () => layAll(store, "melds"), isReady("melds")),
    button("lay_pairs", gettext("Lay pairs"), () => layAll(store, "pairs"), isReady("pairs")),
    store.isAided &&
      store.options.layOffAll &&
      button("lay_off_all", gettext("Lay off"), () => store.layingOff.begin(), !whyNoLayOff(store)),
    button("count", gettext("Count"), () => askForBest(store, "count")),
    button("give_back", gettext("Give back"), () => giveBack(store)),
    button("undo", gettext("Undo"), () => play(store, { do: "undo" })),
    button("collect", gettext("Collect"), () => collect(store)),
  ];
}
