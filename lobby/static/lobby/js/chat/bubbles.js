/** A line, shown for a moment beside the seat that said it. */

const SHOWN_MS = 5000;
const GAP = 8;

/** @type {Map<number, HTMLElement>} */
const shown = new Map();

/** @param {import("../types.js").Line} line */
export function showBubble({ seat, text }) {
  const plate = document.querySelector(`[data-seat="${seat}"]`)?.getBoundingClientRect();
  if (seat === null || !plate?.width) return;
  const bubble = Object.assign(document.createElement("div"), { className: "chat-bubble" });
  bubble.append(Object.assign(document.createElement("bdi"), { textContent: text }));
  bubble.ariaHidden = "true";
  shown.get(seat)?.remove();
  shown.set(seat, bubble);
  document.body.append(bubble);

  const { offsetWidth: width, offsetHeight: height } = bubble;
  const middle = plate.left + plate.width / 2;
  const rightmost = document.documentElement.clientWidth - width - GAP;
  const left = Math.max(GAP, Math.min(middle - width / 2, rightmost));
  const isBelow = plate.top < height + 2 * GAP;
  bubble.dataset.side = isBelow ? "below" : "above";
  bubble.style.left = `${left + scrollX}px`;
  bubble.style.top = `${(isBelow ? plate.bottom + GAP : plate.top - height - GAP) + scrollY}px`;
  bubble.style.setProperty("--tail", `${middle - left}px`);
  setTimeout(() => bubble.remove(), SHOWN_MS);
}
