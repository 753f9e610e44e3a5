/** The table that a player waits at, as a small panel beside their warm-up. */

import { Countdown } from "../../../game/js/view/countdown.js";
import { classes } from "../../../game/js/view/parts.js";
import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";
import { tablePath } from "../page.js";

/**
 * @typedef {object} Props
 * @property {import("../types.js").Card} card
 * @property {import("../types.js").Visitor} visitor
 * @property {number} heardAt When the card came, by `Date.now`.
 * @property {boolean} isOffline
 * @property {boolean} offersBots
 * @property {(action: string, body?: object) => unknown} act
 */

export const OFFER = gettext(
  "You can start the real match with bots, unrated. Whoever comes takes a bot's seat.",
);
const ARROW = "M14 5l-7 7 7 7";

/** @type {(seat: import("../types.js").Occupant) => boolean} */
const isFilled = ({ state }) => state === "taken" || state === "bot";

/** @type {(props: Props) => number[]} The seats of the others who are not here. */
const absentees = ({ card, visitor }) =>
  [...new Set([...card.awaited, ...card.idle])].filter(
    (number) => card.seats[number].name !== visitor?.name,
  );

/** @param {Props} props */
export function RealTable(props) {
  const { card, visitor, act } = props;
  const isFull = card.seats.every(isFilled);
  const isOwner = card.owner !== null && card.seats[card.owner].name === visitor?.name;
  const label = gettext("Back to the waiting room");
  const back = { class: "real-back", href: tablePath(card.id), "aria-label": label, title: label };
  const start = { class: "real-go", onClick: () => act("start") };
  const withBots = { class: "real-go is-offer", onClick: () => act("start-with-bots") };
  const [absent] = absentees(props);
  const free = {
    class: "real-go is-offer is-quiet",
    onClick: () => act("remove", { seat: absent, name: card.seats[absent].name, may_return: true }),
  };
  const ownersButton =
    absent === undefined
      ? h("button", { ...start, key: "start" }, gettext("Start"))
      : h("button", { ...free, key: "free" }, gettext("Free the seat"));
  return [
    h("a", back, h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ARROW }))),
    h("b", { class: "real-title" }, gettext("Warm-up")),
    h("p", { class: classes("real-status", isFull && "is-full"), role: "status" }, status(props)),
    h(
      "ul",
      { class: "real-seats" },
      card.seats.map((_, number) => seat(card, number)),
    ),
    isFull && isOwner && ownersButton,
    props.offersBots && h("button", withBots, gettext("Start the real match with bots")),
    props.offersBots && h("p", { class: "real-note" }, OFFER),
  ];
}

/** @type {(card: Props["card"], number: number) => import("preact").ComponentChild} */
function seat(card, number) {
  const { state, name, bot } = card.seats[number];
  const text = name ?? (bot ? gettext("Bot") : gettext("Free seat"));
  const isAway = card.idle.includes(number) || card.awaited.includes(number);
  const note = state === "held" ? gettext("Invited") : isAway && gettext("Not here");
  // A new key for a new occupant, who then lights up once.
  const props = { key: `${number}:${state}:${text}`, "data-state": note ? "away" : state };
  return h(
    "li",
    { ...props, title: note ? `${text}: ${note}` : text },
    h("bdi", null, text),
    note && h("span", { class: "visually-hidden" }, note),
  );
}

/** @param {Props} props */
function status(props) {
  const { card, heardAt, isOffline } = props;
  const { seats, starts_in } = card;
  if (isOffline) return gettext("Reconnecting…");
  if (!seats.every(isFilled)) {
    return format(gettext("Your table: {count}/4"), { count: seats.filter(isFilled).length });
  }
  const [absent] = absentees(props);
  if (absent !== undefined && !starts_in) {
    return format(gettext("{name} is not here"), { name: seats[absent].name ?? "" });
  }
  if (starts_in === null) return gettext("Your table is full");
  const text = () => {
    const seconds = Math.ceil(starts_in - (Date.now() - heardAt) / 1000);
    return seconds > 0
      ? format(gettext("Starts in {seconds} s"), { seconds })
      : gettext("Starting…");
  };
  return [
    h("span", { class: "visually-hidden" }, gettext("Your table is full")),
    h(Countdown, { text }),
  ];
}
