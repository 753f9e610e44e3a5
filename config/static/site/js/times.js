/** Rewrites the page's times in the reader's own zone, and tells the server that zone. */

// The server's English dates begin with the day too.
const locale = document.documentElement.lang === "en" ? "en-GB" : document.documentElement.lang;
const longDay = new Intl.DateTimeFormat(locale, { dateStyle: "long" });
const shortDay = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });
const clock = new Intl.DateTimeFormat(locale, { timeStyle: "short" });

/** @param {ParentNode} root */
export function showTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const { shows } = time.dataset;
    if (shows === "day") time.textContent = longDay.format(when);
    if (shows === "moment") time.textContent = `${shortDay.format(when)}, ${clock.format(when)}`;
  }
}

showTimes(document);

// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
document.cookie = `time_zone=${clock.resolvedOptions().timeZone}; path=/; samesite=lax`;
