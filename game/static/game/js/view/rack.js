/** The wooden rack: its slots, the pieces lying over them, and the value of each valid group. */

import { format, gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { focusCursor } from "../input/keyboard.js";
import { markGroup, tapSlot, turnOver } from "../play/handling.js";
import { askForBest } from "../play/moves.js";
import { bonusGoal, tally, validGroups } from "../rack/tally.js";
import { HIDDEN, tileOf } from "../tiles.js";
import { tileName } from "../words.js";
import { classes, control, icon } from "./parts.js";
import { SeatPlate } from "./seat.js";
import { Tile } from "./tile.js";

/**
 * @typedef {import("./parts.js").Props} Props
 * @typedef {Props & {slots: string[], groups: import("../rack/tally.js").ValidGroup[]}} Shown
 */

/** @type {(slot: number, columns: number) => Record<string, number>} */
const styleAt = (slot, columns) => ({
  "--column": slot % columns,
  "--row": Math.floor(slot / columns),
});

/** @param {Props} props */
export function RackView({ store }) {
  const { view, rack, ui, canPlay } = store;
  const { slots } = rack;
  const { columns, rows } = rack.shape;
  const groups = store.isAided ? validGroups(rack.arrangement, view) : [];
  const isMyTurn = canPlay && store.session.isOnTurn(store.bottom);
  /** @type {(kind: "melds" | "pairs", label: string) => import("preact").ComponentChild} */
  const sorter = (kind, label) =>
    canPlay &&
    store.isAided &&
    control(
      `sort-${kind}`,
      { class: `sorter of-${kind}`, onClick: () => askForBest(store, kind) },
      icon(kind),
      label,
    );
  return h(
    "div",
    { class: "rack", style: { "--columns": columns, "--rows": rows } },
    sorter("pairs", gettext("Sort pairs")),
    h(
      "div",
      { class: "rack-lip" },
      h(SeatPlate, { store, seat: store.bottom }),
      h(
        "div",
        { class: "rack-news" },
        isMyTurn && h("span", { class: "tag is-cue" }, gettext("Your turn")),
        canPlay && store.isAided && h(Total, { store, slots, groups }),
      ),
    ),
    h(
      "div",
      { class: "rack-slots", role: "toolbar", "aria-label": gettext("Rack") },
      h(Slots, { store, slots, groups }),
      h(Lying, { store }),
    ),
    ui.menu !== null && slots[ui.menu] && h(TileMenu, { store, slot: ui.menu }),
    sorter("melds", gettext("Sort melds")),
  );
}

/**
 * What lies on the rack. During a drag it already looks as it will after the drop.
 * @extends {Component<Props>}
 */
class Lying extends Component {
  componentDidMount() {
    this.props.store.onDragMove = () => this.forceUpdate();
  }

  render() {
    const { store } = this.props;
    const { view, rack } = store;
    const { drag } = store.ui;
    const { columns } = rack.shape;
    const slots =
      drag?.slot === undefined ? rack.slots : rack.slotsWith(drag.pieces, drag.slot, drag.lean);
    const groups = store.isAided ? validGroups({ slots, columns }, view) : [];
    const marks = groups.map(({ start, pieces, kind, value }) =>
      h(
        "span",
        {
          key: start,
          class: "group-mark",
          style: { ...styleAt(start, columns), "--size": pieces.length },
        },
        h("b", null, kind === "pair" ? gettext("Pair") : value),
      ),
    );
    return h(
      "div",
      { class: classes("pieces", drag && "is-making-room"), "aria-hidden": "true" },
      h(Pieces, { store, slots, groups }),
      marks,
    );
  }
}

/**
 * The slots take every tap and key, so the pieces can move freely without losing focus or a touch.
 * @param {Shown} props
 */
function Slots({ store, slots, groups }) {
  const { view, ui, canPlay } = store;
  return slots.map((piece, slot) => {
    const tile = tileOf(piece);
    const group = groups.find(({ pieces }) => pieces.includes(piece));
    const label = [
      piece
        ? tileName(tile, view.okey)
        : format(gettext("empty slot {number}"), { number: slot + 1 }),
      group &&
        (group.kind === "pair"
          ? gettext("in a pair")
          : format(gettext("in a meld of {value}"), { value: group.value })),
      store.isAided && view.playable.includes(tile) && gettext("playable"),
    ];
    return h("button", {
      type: "button",
      class: "slot",
      "data-slot": slot,
      "data-holds": tile,
      "aria-label": label.filter(Boolean).join(", "),
      "aria-pressed": piece ? ui.held.includes(piece) : undefined,
      tabIndex: slot === ui.cursor ? 0 : -1,
      disabled: !canPlay,
      onClick: () => tapSlot(store, slot),
    });
  });
}

/** @param {Shown} props */
function Pieces({ store, slots }) {
  const { view, ui, rack, session } = store;
  const hinted = [ui.hint?.tile, ...(ui.hint?.melds ?? ui.hint?.pairs ?? []).flat()];
  const isOnlooking = session.seat === null && !view.racks;
  const backs = Array.from(
    { length: view.rack_sizes[store.bottom] },
    (_, slot) => HIDDEN + (slot + 10).toString(36),
  );
  const shown = isOnlooking ? backs : slots;
  // In a fixed order, since an element that is moved in the document loses its glide.
  return shown
    .filter(Boolean)
    .sort()
    .map((piece) => {
      const tile = tileOf(piece);
      const isDragged = ui.drag?.pieces.includes(piece);
      const look = classes(
        "piece",
        ui.held.includes(piece) && (ui.isMarked ? "is-marked" : "is-held"),
        isDragged && "is-dragged",
        session.isMyTurn && view.phase === "play" && piece === rack.arrangement.fresh && "is-fresh",
        store.isAided && tile !== view.okey && view.playable.includes(tile) && "is-playable",
        hinted.includes(tile) && "is-hinted",
      );
      return h(
        "div",
        { key: piece, class: look, style: styleAt(shown.indexOf(piece), rack.shape.columns) },
        h(Tile, { tile: rack.turned.includes(piece) ? HIDDEN : tile, okey: view.okey }),
      );
    });
}

/** @param {Shown} props */
function Total({ store, groups }) {
  const { view, bottom } = store;
  const onRack = tally(groups);
  /** @type {(name: string, message: string, have: number, need: number) => import("preact").ComponentChild} */
  const gauge = (name, message, have, need) =>
    h(
      "span",
      {
        "data-total": name,
        class: classes(have >= need && "is-enough"),
        style: { "--share": Math.min(1, have / need) },
      },
      format(message, { total: `${have}/${need}` }),
      have >= need && icon("tick"),
    );
  /** @type {(kind: "melds" | "pairs", message: string) => import("preact").ComponentChildren[]} */
  const gauges = (kind, message) => {
    const have = onRack[kind] + (view.turn === bottom ? view.laid[kind] : 0);
    const goal = bonusGoal(view, bottom, kind, have);
    return [
      view.openings[bottom]
        ? h("span", { "data-total": kind }, format(message, { total: onRack[kind] }))
        : gauge(kind, message, have, view.needs[bottom][kind]),
      goal && gauge("bonus", gettext("Bonus {total}"), have, goal),
    ];
  };
  const melds = gauges("melds", gettext("Melds {total}"));
  const pairs = gauges("pairs", gettext("Pairs {total}"));
  // There is room for two, so the way to the bonus takes the place of the other kind.
  return h("p", { class: "total" }, melds[1] ? melds : pairs[1] ? pairs : [melds[0], pairs[0]]);
}

/** @param {HTMLElement | null} menu */
const focusFirst = (menu) => void queueMicrotask(() => menu?.querySelector("button")?.focus());

/** @param {Props & {slot: number}} props */
function TileMenu({ store, slot }) {
  const { view, rack } = store;
  /** @type {(name: string, label: string, act: typeof markGroup) => import("preact").ComponentChild} */
  const item = (name, label, act) => {
    const onClick = () => {
      act(store, slot);
      focusCursor(document, store);
    };
    return control(name, { role: "menuitem", onClick }, label);
  };
  return h(
    "div",
    { class: "tile-menu", role: "menu", ref: focusFirst, style: styleAt(slot, rack.shape.columns) },
    item("select-group", gettext("Select the whole group"), markGroup),
    tileOf(rack.slots[slot]) === view.okey &&
      item("turn-over", gettext("Turn the okey over"), turnOver),
  );
}
