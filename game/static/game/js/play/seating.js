/** Leaving the match, giving up a parked one, and taking over a seat that someone left. */

import { api } from "../../../site/js/api.js";
import { format, gettext } from "../../../site/js/i18n.js";
import { chargedTo } from "../charges.js";
import { differences } from "../rule-labels.js";
import { figure, openingText, signed } from "../words.js";

/** @typedef {import("./store.js").Store} Store */

/** @type {(store: Store, route: string, body: object) => Promise<unknown>} */
const post = (store, route, body) => api(`/api/tables/${store.options.code}/${route}/`, body);

/** @type {(store: Store, route: string) => Promise<void>} */
const postAndGo = (store, route) =>
  post(store, route, {}).then(
    () => location.assign(store.options.exit.path),
    (error) => store.notify(error.message),
  );

/** @param {Store} store */
export function giveUp(store) {
  store.ask({
    title: gettext("Give the match up?"),
    text: gettext("It will be void for everyone at the table, and cost nobody anything."),
    yes: gettext("Give the match up"),
    act: () => postAndGo(store, "give-up"),
  });
}

/** @param {Store} store */
export function leave(store) {
  if (store.session.isParked) return giveUp(store);
  const flight = gettext(
    "You will lose {cost} rating points, your profile will count a fled game, and you cannot return to this match.",
  );
  const free = store.view.rated
    ? gettext(
        "The match was stopped, so leaving before your next move costs you nothing. You cannot return to this match.",
      )
    : gettext("This match is unrated, so it costs you nothing. You cannot return to this match.");
  const cost = store.session.own?.leaving_cost;
  store.ask({
    title: gettext("Leave the match?"),
    text: store.options.leaving ?? (cost ? format(flight, { cost }) : free),
    yes: gettext("Leave the match"),
    act: () => postAndGo(store, "leave"),
  });
}

/** @type {(store: Store, offer: import("../types.js").SeatOnOffer) => void} */
export function takeSeat(store, { seat, place, change }) {
  const { view } = store;
  const opening = view.openings[seat];
  const fouls = view.foul_counts[seat] * view.costs.foul;
  const charged = chargedTo(view, seat);
  const isInHand = view.phase !== "hand_over";
  const sentences = [
    gettext(
      "You play on with this seat's tiles and its total of {total}, and its result is yours, good or bad.",
    ),
    view.sheet.length > 0 && gettext("After {played} of {hands} hands it is in place {place}."),
    view.sheet.length > 0 && change !== null && ratingText(change),
    isInHand &&
      (opening
        ? gettext("In this hand it has opened: {opening}.")
        : gettext("In this hand it has not opened.")),
    isInHand && fouls > 0 && gettext("Its fouls add {fouls}."),
    isInHand && charged !== 0 && gettext("House rules add {charged} in this hand."),
    view.rated
      ? gettext("If you then leave, you lose {cost} rating points.")
      : gettext("The match is unrated."),
    ...differences(view).map(({ label, hint }) => `\n• ${label}: ${hint}`),
  ];
  store.ask({
    title: gettext("Take this seat?"),
    text: format(sentences.filter(Boolean).join(" "), {
      total: figure(view.totals[seat]),
      played: view.sheet.length,
      hands: view.hands,
      place,
      change: Math.abs(change ?? 0),
      opening: opening ? openingText(opening) : "",
      fouls,
      charged: signed(charged),
      cost: view.costs.flight,
    }),
    yes: gettext("Sit down"),
    act: () => post(store, "sit", { seat }).catch((error) => store.notify(error.message)),
    isOffer: true,
  });
}

/** @param {number} change */
function ratingText(change) {
  if (change > 0) return gettext("If it ends so, you win {change} rating points.");
  if (change < 0) return gettext("If it ends so, you lose {change} rating points.");
  return gettext("If it ends so, your rating stays the same.");
}
