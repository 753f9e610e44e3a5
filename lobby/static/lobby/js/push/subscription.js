/** This browser's subscription to alerts, at its push service and at the server. */

import { api } from "../../../site/js/api.js";

// A browser that cannot reach its push service may never answer.
const PATIENCE_MS = 20_000;

export const canPush =
  isSecureContext &&
  "serviceWorker" in navigator &&
  "PushManager" in self &&
  "Notification" in self;

/** @param {string} base64url */
function bytesOf(base64url) {
  const text = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

/**
 * @param {Uint8Array<ArrayBuffer>} applicationServerKey
 * @param {boolean} mayKeep
 */
async function fromPushService(applicationServerKey, mayKeep) {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (old && mayKeep && oldKey.join() === applicationServerKey.join()) return old;
  await old?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/**
 * @param {string} key The site's.
 * @param {boolean} mayKeep False if what the browser has may be dead, or another player's.
 */
export async function subscribe(key, mayKeep) {
  /** @type {Promise<never>} */
  const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  const subscription = await Promise.race([fromPushService(bytesOf(key), mayKeep), tooLate]);
  await api("/api/push/subscribe/", subscription.toJSON());
}

export async function unsubscribe() {
  await api("/api/push/unsubscribe/", {});
  // The server has forgotten it, so a failure from here on does no harm.
  navigator.serviceWorker
    .getRegistration()
    .then(async (worker) => (await worker?.pushManager.getSubscription())?.unsubscribe())
    .catch(() => {});
}
