/** Sends the practice page's form for someone who has just pressed one of our links to it. */

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const isFromOurPage =
  document.referrer.startsWith(`${location.origin}/`) && !document.referrer.includes("/practice/");

if (arrival?.type === "navigate" && isFromOurPage) {
  document.querySelector("main form")?.querySelector("button")?.click();
}
