/**
 * Turns the waiting page into the match's. A page that was loaded anew would have lost its leave
 * to play sound in Firefox and WebKit.
 */

const STALLED_MS = 45_000;
// After an upgrade of the server, the match's files lie elsewhere and must not be mixed with ours.
const OUR_FILES = new URL("../../", import.meta.url).href;

/**
 * A connection that the match will take over. `giveBack` ends all listening through `socket`.
 * @param {import("../../game/js/socket.js").Connection} connection
 */
export function borrow(connection) {
  /** @type {(() => void)[]} */
  const subscriptions = [];
  /** @type {typeof connection} */
  const socket = {
    send: connection.send,
    on(type, handler) {
      const stop = connection.on(type, handler);
      subscriptions.push(stop);
      return stop;
    },
  };
  const giveBack = () => {
    for (const stop of subscriptions) stop();
  };
  return { socket, giveBack };
}

/**
 * Fetches the match's files while people wait, since the first turn's clock will not.
 * @param {HTMLTemplateElement} files It is emptied, so each is fetched once.
 */
export function fetchAhead({ content }) {
  const addresses = ["href", "src"].flatMap((name) => takeAddresses(content, `[${name}]`, name));
  Promise.allSettled(addresses.map(cache));
}

/**
 * Falls back on a reload if any part cannot be had, or if nothing at all arrives for long.
 * @param {() => void} leaveWait Called just before the waiting page's elements go.
 * @param {Promise<unknown>} [pause] The old page stays until it is over, while the new one loads.
 */
export async function turnIntoMatch(leaveWait, pause) {
  let timer = 0;
  const waitAnew = () => {
    clearTimeout(timer);
    timer = setTimeout(() => location.reload(), STALLED_MS);
  };
  const arrivals = new PerformanceObserver(waitAnew);
  arrivals.observe({ type: "resource" });
  waitAnew();
  try {
    await replacePage(await fetchPage(), leaveWait, pause);
  } catch {
    location.reload();
  }
  arrivals.disconnect();
  clearTimeout(timer);
}

/** @param {string} address */
async function cache(address) {
  await (await fetch(address)).blob();
}

async function fetchPage() {
  const html = await (await fetch(location.pathname)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  if (!page.getElementById("table")) throw new Error("This is not a match's page");
  return page;
}

/**
 * @param {Document} page
 * @param {() => void} leaveWait
 * @param {Promise<unknown>} [pause]
 */
async function replacePage(page, leaveWait, pause) {
  const sheets = takeAddresses(page, "link[rel=stylesheet]", "href");
  const modules = takeAddresses(page, "script[src]", "src");
  if (!modules.every((src) => src.startsWith(OUR_FILES))) throw new Error("Another version");
  for (const unscripted of page.querySelectorAll("noscript")) unscripted.remove();

  // Or on a slow line the page would stand empty until they have come.
  const cached = Promise.allSettled(modules.map(cache));
  const oldHead = [...document.head.children];
  const links = await Promise.all(
    sheets.map((href) => load("link", { rel: "stylesheet", media: "not all", href })),
  );
  await Promise.all([cached, pause]);
  leaveWait();
  for (const old of oldHead) old.remove();
  for (const link of links) link.removeAttribute("media");
  document.head.append(...page.head.children);
  const detail = JSON.parse(page.getElementById("notice-data")?.textContent ?? "{}");
  // What every page has, such as the bar of notices, is alive already and stays.
  const staying = [...document.body.children].filter(({ id }) => id && page.getElementById(id));
  for (const { id } of staying) page.getElementById(id)?.remove();
  document.body.replaceChildren(...page.body.children, ...staying);
  scrollTo(0, 0);
  await Promise.all(modules.map((src) => load("script", { type: "module", async: false, src })));
  dispatchEvent(new CustomEvent("turned-into-match", { detail })); // for notices/page.js
}

/** @type {(page: ParentNode, selector: string, attribute: string) => string[]} */
function takeAddresses(page, selector, attribute) {
  return [...page.querySelectorAll(selector)].map((found) => {
    found.remove();
    return new URL(found.getAttribute(attribute) ?? "", location.href).href;
  });
}

/** @type {(tag: string, properties: object) => Promise<HTMLElement>} */
function load(tag, properties) {
  return new Promise((resolve, onerror) => {
    const added = document.createElement(tag);
    const onload = () => resolve(added);
    document.head.append(Object.assign(added, properties, { onload, onerror }));
  });
}
