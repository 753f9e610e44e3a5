/**
 * The service worker, served at /service-worker.js. It shows alerts and follows a tap on one. It
 * caches nothing and sees no request.
 */

/** @type {any} The DOM's types have no service worker's scope. */
const worker = self;
// The server puts the host's own name here.
const SITE_NAME = "mini101";

/** @param {any} data */
function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

/**
 * Safari ends a subscription whose pushes show nothing, so even one that cannot be read is shown.
 * @param {Record<string, string>} alert
 */
async function show({ id, title = SITE_NAME, body, lang, tag = "mini101", url = "/" }) {
  /** @type {Notification[]} */
  const shown = await worker.registration.getNotifications({ tag }).catch(() => []);
  await worker.registration.showNotification(title, {
    body,
    lang,
    tag,
    // The server may have sent it again, for want of an answer.
    renotify: !shown.some(({ data }) => data?.id === id),
    // With no hash, since an alert may outlive this version.
    icon: "/static/site/images/icon-192.png",
    data: { id, url },
  });
}

/**
 * No tab is led away from another page, which may be a match.
 * @param {string} path
 */
async function goTo(path) {
  const { pathname } = new URL(path, location.origin);
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = tabs.find(({ url }) => new URL(url).pathname === pathname);
  const open = () => worker.clients.openWindow(location.origin + pathname);
  await (there ? there.focus().catch(open) : open());
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (/** @type {any} */ event) => {
  event.waitUntil(show(read(event.data)));
});
worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data.url));
});
