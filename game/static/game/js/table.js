/** The table, for any page that can feed it views: a match, a replay, a lesson. */

import { h, render } from "../../site/js/preact.js";
import { contributeNonces } from "./fairness/nonce.js";
import { Reactions } from "./feel/reactions.js";
import { watchKeyboard } from "./input/keyboard.js";
import { watchPointer } from "./input/pointer.js";
import { listen } from "./play/listening.js";
import { stopLooking } from "./play/looking.js";
import { Store } from "./play/store.js";
import { UPRIGHT, WIDE } from "./rack/rack.js";

import { Scene } from "./view/scene.js";

/**
 * Draws a table that fills `root`, from the messages of docs/protocol.md.
 * @param {HTMLElement} root
 * @param {import("./socket.js").Connection} connection
 * @param {import("./play/store.js").Options} [options]
 * @returns {Store} Its `rack` and `ui` may be read, and its `notify` used.
 */
export function mountTable(root, connection, options = {}) {
  const store = new Store(connection, options);
  const reactions = new Reactions(root, store);
  store.onChange = () => {
    render(h(Scene, { store }), root);
    reactions.toTurn();
    reactions.toProgress();
  };
  store.onOwnMove = (action, wasDragged) => {
    // A close-up stays for more lay-offs, and for nothing else.
    const isOnMeld = ["lay_off", "swap", "undo"].includes(action.do);
    if (store.ui.closeUp && !isOnMeld) stopLooking(store);
    reactions.toMove(store.bottom, action, wasDragged);
  };

  const fit = () => {
    const shape = root.clientHeight > root.clientWidth ? UPRIGHT : WIDE;
    const isTurned = shape !== store.rack.shape;
    store.rack.shape = shape;
    store.refresh(isTurned ? { cursor: 0, menu: null } : {});
  };
  root.classList.add("table-root");
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(root);

  if (options.code && store.options.fairness && !options.readOnly) {
    contributeNonces(connection, options.code);
  }
  listen(store, (...happened) => reactions.toEvent(...happened));
  watchPointer(root, store);
  watchKeyboard(root, store);
  const { signal } = options;
  addEventListener("storage", () => store.rack.differsFromSave && store.refresh(), { signal });
  signal?.addEventListener("abort", () => {
    store.onChange = () => {};
    reactions.end();
    render(null, root);
  });
  return store;
}
