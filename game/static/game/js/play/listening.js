/** What the table does with each message from its connection. */

import { gettext } from "../../../site/js/i18n.js";
import { checkDeal } from "../fairness/check.js";
import { witnessOf } from "../fairness/nonce.js";
import { sound } from "../feel/sound.js";
import { NO_SUCH_TABLE } from "../socket.js";

/** @typedef {import("./store.js").Store} Store */

/**
 * @param {Store} store
 * @param {(event: any, isShown: boolean, charges: import("../types.js").Charge[]) => void} onEvent
 *   Called once the event is drawn, with the charges that it brought.
 */
export function listen(store, onEvent) {
  const { connection, session, layingOff } = store;
  const checkNewDeals = dealChecker(store);

  /** @type {Record<string, (message: any) => void>} */
  const handlers = {
    pong: ({ now }) => session.setClock(now),
    snapshot(snapshot) {
      const isPutBack = session.takeSnapshot(snapshot);
      layingOff.stop();
      store.refresh(outdated(store));
      if (isPutBack && session.isMyTurn)
        store.notify(gettext("The connection broke, and your last moves are back. Play on."));
      checkNewDeals();
    },
    // After the snapshot, since a connection that is already open repeats its latest of each.
    status(status) {
      if (!status.online) session.loseConnection(status.silence ?? 0);
      // The banner of a closed table gives the cause, so the refusal's own notice goes.
      const isGone = status.code === NO_SUCH_TABLE;
      store.update({ status, ...outdated(store), ...(isGone && { notice: null }) });
    },
    event(event) {
      const charged = session.view?.charges?.length;
      const isShown = session.takeEvent(event);
      if (!session.view) return;
      store.refresh(outdated(store, event.kind === "move" && !isShown));
      onEvent(
        event,
        isShown,
        (event.kind === "move" && event.changes.charges?.slice(charged)) || [],
      );
      checkNewDeals();
      if (!session.flush()) store.refresh();
      layingOff.goOn();
    },
    refused(refusal) {
      layingOff.stop();
      if (refusal.code === "parked") return park(store);
      if (!session.takeRefusal(refusal)) return;
      store.refresh();
      store.notify(refusal.message);
      sound(store, "refusal");
    },
    arrangement(best) {
      const { asked } = store.ui;
      if (asked === "count") return store.update({ asked: null, dialog: { kind: "count", best } });
      if (!asked) return;
      store.rack.arrange(best[asked]);
      store.refresh({ asked: null });
      sound(store, "shuffle");
    },
    lay_off_order: (order) => layingOff.follow(order),
    hint({ action, why, seq }) {
      if (seq < session.movedAt || !session.isSettled) return;
      store.update({ hint: action });
      store.notify(why, "hint");
    },
  };
  for (const [type, handler] of Object.entries(handlers)) connection.on(type, handler);
}

/**
 * Every attempt to reconnect says this anew. Only the first withdraws a question, which was about
 * a match in play.
 * @param {Store} store
 */
function park(store) {
  const isOutdated = !store.session.isParked && store.ui.dialog?.kind === "question";
  store.session.park();
  store.refresh({ ...outdated(store), ...(isOutdated && { dialog: null }) });
}

/**
 * Clears what the match has moved past: a question or a hint about a turn that is over.
 * @param {Store} store
 * @param {boolean} [isMovedElsewhere] A move has come that this page did not make.
 * @returns {Partial<import("./store.js").Ui>}
 */
function outdated({ ui, session }, isMovedElsewhere = false) {
  const isPastMove =
    (isMovedElsewhere || !session.isMyTurn) &&
    ui.dialog?.kind === "question" &&
    ui.dialog.question.isMove;
  const isDismissed = ui.dialog?.kind === "missed" && !session.missed.length;
  return {
    ...((isPastMove || isDismissed) && { dialog: null }),
    ...(!session.isMyTurn && ui.hint && { hint: null, notice: null }),
    ...(!session.view?.phase.endsWith("over") && { isPeeking: false }),
  };
}

/** @param {Store} store */
function dealChecker(store) {
  const { code, fairness } = store.options;
  let checked = 0;
  return async () => {
    while (code && fairness && checked < (store.session.view?.results.length ?? 0)) {
      const hand = ++checked;
      const verdict = await checkDeal(store.view.results[hand - 1].proof, witnessOf(code, hand));
      store.update({ verdicts: { ...store.ui.verdicts, [hand]: verdict } });
    }
  };
}
