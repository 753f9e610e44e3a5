/** Rewrites the page's times in the reader's own zone, and tells the server that zone. */

// The server's English dates begin with the day too.
const locale = document.documentElement.lang === "en" ? "en-GB" : document.documentElement.lang;
const longDay = new Intl.DateTimeFormat(locale, { dateStyle: "long" });
const shortDay = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });
const nearDay = new Intl.DateTimeFormat(locale, { day: "numeric", month: "short" });
const weekday = new Intl.DateTimeFormat(locale, { weekday: "long" });
const clock = new Intl.DateTimeFormat(locale, { timeStyle: "short" });

/** @param {ParentNode} root */
export function showTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const { shows } = time.dataset;
    if (shows === "day") time.textContent = longDay.format(when);
    if (shows === "clock") time.textContent = clock.format(when);
    if (shows === "moment") time.textContent = `${shortDay.format(when)}, ${clock.format(when)}`;
    const inWeek = () => `${weekday.format(when)} ${clock.format(when)}`;
    if (shows === "weekday") time.textContent = inWeek();
    if (shows === "appointment") {
      // A line may break only between the date and the weekday.
      const halves = [nearDay.format(when), inWeek()];
      time.textContent = halves.map((half) => half.replaceAll(" ", "\u00a0")).join(" ");
    }
  }
}

showTimes(document);

// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
document.cookie = `time_zone=${clock.resolvedOptions().timeZone}; path=/; samesite=lax`;
