/** A line, shown for a moment beside the seat that said it. */

const SHOWN_MS = 5000;
// A player's own line needs no reading, and lies over their rack or buttons.
const OWN_MS = 1200;
const GAP = 8;

/** @type {Map<number, HTMLElement>} */
const shown = new Map();

/** @param {import("../types.js").Line} line */
export function showBubble({ seat, text }, isOwn = false) {
  const plate = document.querySelector(`[data-seat="${seat}"]`)?.getBoundingClientRect();
  if (seat === null || !plate?.width) return;
  const bubble = Object.assign(document.createElement("div"), { className: "chat-bubble" });
  bubble.append(Object.assign(document.createElement("bdi"), { textContent: text }));
  bubble.ariaHidden = "true";
  shown.get(seat)?.remove();
  shown.set(seat, bubble);
  document.body.append(bubble);

  const { side, left, top } = placement(plate, bubble.offsetWidth, bubble.offsetHeight);
  bubble.dataset.side = side;
  bubble.style.left = `${left + scrollX}px`;
  bubble.style.top = `${top + scrollY}px`;
  setTimeout(() => bubble.remove(), isOwn ? OWN_MS : SHOWN_MS);
}

/**
 * Above the plate, or else on the side of it where the screen has room.
 * @param {DOMRect} plate
 * @param {number} width
 * @param {number} height
 */
function placement(plate, width, height) {
  const last = document.documentElement.clientWidth - width;
  const centred = plate.left + (plate.width - width) / 2;
  const top = Math.max(0, plate.top + (plate.height - height) / 2);
  const [after, before] = [plate.right + GAP, plate.left - GAP - width];
  if (centred < 0 && after <= last) return { side: "right", left: after, top };
  if (centred > last && before >= 0) return { side: "left", left: before, top };
  const left = Math.max(0, Math.min(last, centred));
  if (plate.top < height + GAP) return { side: "below", left, top: plate.bottom + GAP };
  return { side: "above", left, top: plate.top - GAP - height };
}
