/** Leaving the match, giving up a parked one, and taking over a seat that someone left. */

import { api } from "../../../site/js/api.js";
import { format, gettext } from "../../../site/js/i18n.js";
import { figure } from "../words.js";

/** @typedef {import("./store.js").Store} Store */

/** @type {(store: Store, route: string, body: object) => Promise<unknown>} */
const post = (store, route, body) => api(`/api/tables/${store.options.code}/${route}/`, body);

/** @type {(store: Store, route: string) => Promise<void>} */
const postAndGo = (store, route) =>
  post(store, route, {}).then(
    () => location.assign("/"),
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
  store.ask({
    title: gettext("Leave the match?"),
    text: store.view.rated
      ? format(flight, { cost: store.view.costs.flight })
      : gettext("This is practice, so it costs you nothing. You cannot return to this match."),
    yes: gettext("Leave the match"),
    act: () => postAndGo(store, "leave"),
  });
}

/** @type {(store: Store, seat: number) => void} */
export function takeSeat(store, seat) {
  const text = gettext(
    "You play on with this seat's tiles and its total of {total}, and its result is yours, good or bad.",
  );
  store.ask({
    title: gettext("Take this seat?"),
    text: format(text, { total: figure(store.view.totals[seat]) }),
    yes: gettext("Sit down"),
    act: () => post(store, "sit", { seat }).catch((error) => store.notify(error.message)),
  });
}
