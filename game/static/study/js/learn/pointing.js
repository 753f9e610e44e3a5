/** The rings around what the coach means, and the hand that shows the tap or the drag. */

const RING_MARGIN = 5;
const TAP = { duration: 1100, iterations: Number.POSITIVE_INFINITY };
const DRAG = { ...TAP, duration: 2400, easing: "ease-in-out" };

/**
 * @param {HTMLElement} layer Holds two rings and a hand.
 * @returns {(step: import("./steps.js").Step | null) => void}
 */
export function pointerIn(layer) {
  const [first, second, hand] = /** @type {HTMLElement[]} */ ([...layer.children]);
  let drawn = "";
  return (step) => {
    const origin = layer.getBoundingClientRect();
    const [at, to] = [step?.at, step?.to].map((selector) => boxOf(selector, origin));
    const key = JSON.stringify([at, to]);
    if (key === drawn) return;
    drawn = key;
    ring(first, at);
    ring(second, to);
    for (const animation of hand.getAnimations()) animation.cancel();
    hand.hidden = !at || !!step?.isTalk;
    if (!at) return;
    const [start, end] = [at, to ?? at].map(
      ({ x, y, width, height }) => `${x + width / 2}px ${y + height * 0.55}px`,
    );
    hand.style.translate = start;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    if (!to) hand.animate({ scale: [1, 0.82, 1] }, TAP);
    else hand.animate({ translate: [start, start, end, end], opacity: [0, 1, 1, 1, 1, 0] }, DRAG);
  };
}

/** @type {(selector: string | undefined, origin: DOMRect) => DOMRect | undefined} */
function boxOf(selector, origin) {
  const box = selector ? document.querySelector(selector)?.getBoundingClientRect() : undefined;
  return box && new DOMRect(box.x - origin.x, box.y - origin.y, box.width, box.height);
}

/** @type {(element: HTMLElement, box: DOMRect | undefined) => void} */
function ring(element, box) {
  element.hidden = !box;
  if (!box) return;
  Object.assign(element.style, {
    left: `${box.x - RING_MARGIN}px`,
    top: `${box.y - RING_MARGIN}px`,
    width: `${box.width + 2 * RING_MARGIN}px`,
    height: `${box.height + 2 * RING_MARGIN}px`,
  });
}
