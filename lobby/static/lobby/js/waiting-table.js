/** The waiting table: its four places, and what this visitor may do there. */

import { differences } from "../../game/js/rule-labels.js";
import { maySignUp } from "../../site/js/door.js";
import { format, gettext, ngettext } from "../../site/js/i18n.js";
import { h } from "../../site/js/preact.js";
import { sitPath } from "./page.js";
import { askToRemove } from "./removal.js";
import { ask, sit } from "./requests.js";
import { share } from "./sharing.js";
import { countdownStatus } from "./starting.js";
import { Chair, LEVELS, Sitter, TableTop, Terms } from "./table-top.js";

/**
 * @typedef {object} Waiting
 * @property {import("./types.js").Card} card
 * @property {import("./types.js").Visitor} visitor
 * @property {number | null} seat The visitor's own.
 * @property {string} barred Why they would be refused a seat, or nothing.
 * @property {boolean} isOwner
 * @property {import("./starting.js").Outlook} outlook
 * @property {boolean} isOffline
 * @property {boolean} isStarting
 * @property {boolean} waitsElsewhere They have a seat at another table that has not started.
 * @property {boolean} playsBots They are the only person in an unrated match.
 * @property {boolean} isSilent The page may not play sound until it is tapped.
 * @property {(action: string, body?: object) => Promise<unknown>} act
 * @property {() => void} leave
 * @property {() => void} warmUp
 */

const USUAL_LEVEL = "regular";

/** @type {(card: Waiting["card"], seat: number | null) => string} This page has shown the rules. */
const sitLink = (card, seat) => sitPath(card.id, seat, differences(card).length > 0);

/** @param {Waiting} props */
export function WaitingTable(props) {
  const { card } = props;
  const tiles = [0, 1, 2, 3, 4].map(() => h("span", { class: "tile tile-back" }));
  return [
    h(Terms, { card }),
    h(
      TableTop,
      { card, place: (number) => h(Place, { ...props, number }) },
      h("span", { class: "tile-row", "aria-hidden": true }, tiles),
    ),
    h("p", { class: "waiting-status", role: "status" }, status(props)),
    h(Actions, props),
  ];
}

/** @param {Waiting & {number: number}} props */
function Place({ card, visitor, seat, barred, isOwner, act, number }) {
  const { state, name, bot } = card.seats[number];
  /** @type {(action: string) => string} */
  const about = (action) =>
    format(gettext("{action}: seat {number}"), { action, number: number + 1 });
  /** @type {(text: string, onClick: () => void) => import("preact").VNode<any>} */
  const tool = (text, onClick) =>
    h("button", { class: "place-tool", "aria-label": about(text), onClick }, text);
  const sitHere = () => sit(card.id, number, ask);
  const remove = () =>
    state === "taken" && name
      ? askToRemove(name, (may_return) => act("remove", { seat: number, name, may_return }))
      : act("remove", { seat: number, name: "" });

  const isOffered = state === "free" || (state === "held" && name === visitor?.name);
  if (isOffered && visitor?.guest && card.may_be_rated && maySignUp) {
    return h(Chair, { number, text: gettext("Sign up"), href: sitLink(card, number) });
  }
  if (state === "free" && !barred) {
    const action = visitor
      ? { onClick: sitHere }
      : { href: sitLink(card, number), rel: "nofollow" };
    return [
      h(Chair, { number, text: seat === null ? gettext("Sit") : gettext("Move here"), ...action }),
      isOwner &&
        tool(gettext("Add a bot"), () => act("bots", { seat: number, level: USUAL_LEVEL })),
    ];
  }
  const levels = h(
    "select",
    {
      class: "place-tool",
      "aria-label": about(gettext("Bot level")),
      value: bot ?? "",
      onChange: (/** @type {any} */ { target }) =>
        act("bots", { seat: number, level: target.value }),
    },
    Object.entries(LEVELS).map(([value, text]) => h("option", { value }, text)),
  );
  const isOpenBot = state === "bot" && card.open_bots;
  const takeBotsSeat = visitor ? sitHere : () => location.assign(sitLink(card, number));
  const isInvitation = state === "held" && name === visitor?.name;
  return [
    h(Sitter, { card, number, detail: isOwner && state === "bot" ? levels : undefined }),
    visitor &&
      name &&
      name !== visitor.name &&
      h("button", {
        class: "player-cover",
        "data-player": name,
        "aria-label": name,
        "aria-haspopup": "dialog",
      }),
    number === seat && h("span", { class: "place-own" }, gettext("You")),
    isOwner && number !== seat && tool(gettext("Remove"), remove),
    isInvitation && !barred && tool(gettext("Sit"), sitHere),
    isOpenBot && !isOwner && !barred && tool(gettext("Take its seat"), takeBotsSeat),
  ];
}

/** @param {import("./types.js").Card} card */
export function missing(card) {
  return card.seats.filter(({ state }) => state === "free" || state === "held").length;
}

/** @param {import("./types.js").Card} card */
function whoStarts(card) {
  if (card.awaited.length && !card.private) {
    return gettext("Quick play refills the seat of anyone who stays away.");
  }
  return card.auto_start
    ? gettext("The match starts by itself once everyone is here.")
    : gettext("The table's owner starts the match.");
}

/** @param {Waiting} props */
function status({ card, isOwner, isOffline, isStarting, outlook }) {
  const count = missing(card);
  if (isStarting) return gettext("Shuffling the tiles…");
  if (isOffline) return gettext("Reconnecting…");
  if (card.starts_in !== null) return countdownStatus(card, outlook.secondsLeft);
  if (isOwner && outlook.offersBots) {
    const offer = gettext("Start now with bots (unrated). Whoever comes takes a bot's seat.");
    return h("small", null, offer);
  }
  if (count) {
    const text = ngettext(
      "Waiting for {count} more player",
      "Waiting for {count} more players",
      count,
    );
    return format(text, { count });
  }
  if (!isOwner) return gettext("The table is full.");
  return card.idle.length
    ? gettext("The table is full, but not everyone is here.")
    : gettext("The table is full. Start when you like.");
}

/**
 * For someone without a seat here: the one way to get one, or why there is none.
 * @param {Waiting} props
 */
function Welcome({ card, visitor, barred, waitsElsewhere, playsBots, act }) {
  const isInvited = card.seats.some(
    ({ state, name }) => state === "held" && name === visitor?.name,
  );
  const botYields = card.maker === visitor?.name && card.seats.some(({ state }) => state === "bot");
  const hasRoom = card.free > 0 || isInvited || botYields;
  const primary = { class: "button button-primary" };
  /** @type {(text: string) => import("preact").VNode<any>} */
  const link = (text) => h("a", { ...primary, href: sitLink(card, null), rel: "nofollow" }, text);
  /** @type {(text: string, onClick: () => void) => import("preact").VNode<any>} */
  const button = (text, onClick) => h("button", { ...primary, onClick }, text);

  function way() {
    if (!visitor) return link(gettext("Take a seat"));
    if (visitor.guest && card.may_be_rated)
      return maySignUp && link(gettext("Sign up to take a seat"));
    if (waitsElsewhere) {
      return button(gettext("You wait at another table: move here"), () => act("move-here"));
    }
    if (playsBots) {
      const move = () => act("move-here", { leave_bots: true });
      return button(gettext("Leave the bots and join"), move);
    }
    return !barred && button(gettext("Take a seat"), () => sit(card.id, null, ask));
  }

  const quickPlay = { ...primary, href: "/quick-play/", rel: "nofollow" };
  const mayLookOn = !hasRoom && !barred && !card.private;
  return h(
    "div",
    { class: "waiting-actions is-welcome" },
    (hasRoom && way()) || h("p", { role: "status" }, (hasRoom && barred) || whoStarts(card)),
    mayLookOn && h("a", quickPlay, gettext("Find me a table")),
    h("a", { class: "button button-quiet", href: "/" }, gettext("Back to the lobby")),
  );
}

/**
 * Each has a place of its own, so that none moves when another comes or goes.
 * @param {Waiting} props
 */
function Actions(props) {
  const { card, visitor, seat, isOwner, isStarting, isSilent, act, leave } = props;
  if (seat === null) return h(Welcome, props);
  const fill = async () => {
    for (const [number, { state }] of card.seats.entries()) {
      if (state === "free") await act("bots", { seat: number, level: USUAL_LEVEL });
    }
  };
  // Newcomers and a maker who is away must still find a seat, which plain bots would not give up.
  const isMakerAway = card.maker && !card.seats.some(({ name }) => name === card.maker);
  const keepsOpen = isMakerAway || (card.auto_start && !card.private);
  const offersBots = isOwner && !isStarting && props.outlook.offersBots;
  const disabled = (missing(card) > 0 && !offersBots) || isStarting;
  // One stands out at a time: the start, or until then whatever brings or awaits the others.
  const isGathering = missing(card) > 0 && !offersBots;
  /** @type {(isNext: boolean) => string} */
  const look = (isNext) => (isNext ? "button button-primary" : "button");
  const begin = () => act(offersBots ? "start-with-bots" : "start");
  const start = { class: look(!isGathering), "data-control": "start", disabled, onClick: begin };
  const warm = {
    class: look(isGathering && !card.private),
    disabled: isStarting,
    onClick: props.warmUp,
  };
  const invite = { class: look(isGathering && card.private), onClick: share };
  return h(
    "div",
    { class: "waiting-actions" },
    h("button", warm, gettext("Warm up meanwhile")),
    h("button", invite, gettext("Send the link")),
    isOwner
      ? h("button", start, offersBots ? gettext("Start with bots") : gettext("Start the match"))
      : h("p", { role: "status" }, whoStarts(card)),
    h(
      "button",
      { class: "button button-quiet has-note waiting-leave", onClick: leave },
      card.maker === visitor?.name
        ? [gettext("Play elsewhere"), " ", h("small", null, gettext("The link stays"))]
        : gettext("Leave the table"),
    ),
    isOwner &&
      !offersBots &&
      h(
        "button",
        {
          class: "button has-note",
          "data-control": "fill",
          disabled: card.seats.every(({ state }) => state !== "free"),
          onClick: keepsOpen ? () => act("start-with-bots") : fill,
        },
        keepsOpen ? gettext("Start with bots") : gettext("Fill with bots"),
        card.rated && [" ", h("small", null, gettext("The match becomes unrated"))],
      ),
    // Any tap would do. The owner's start is one.
    isSilent && !isOwner && h("button", { class: "button" }, gettext("Turn on sound")),
  );
}
