/** What a point on the screen is aimed at. Small targets are forgiving: the nearest one counts. */

/** @typedef {{x: number, y: number}} Point */

/** How far a meld's target attracts a drop that is squarely on another meld, in pixels. */
const PULL = 44;

/** @type {(element: Element, point: Point) => number} Zero inside it. */
export function distanceTo(element, { x, y }) {
  const box = element.getBoundingClientRect();
  return Math.hypot(
    Math.max(box.left - x, 0, x - box.right),
    Math.max(box.top - y, 0, y - box.bottom),
  );
}

/** @type {(elements: Iterable<Element>, measure: (element: Element) => number) => Element | undefined} */
const nearest = (elements, measure) =>
  [...elements]
    .map((element) => ({ element, far: measure(element) }))
    .sort((a, b) => a.far - b.far)[0]?.element;

/**
 * The lit target nearest to a point on the board. Failing that the nearest meld, for the server to
 * say why the tile does not go there.
 * @param {Element} board
 * @param {Point} point
 */
export function aimOnBoard(board, point) {
  const meld = nearest(board.querySelectorAll("[data-meld]"), (other) => distanceTo(other, point));
  // Two targets can share the one free column between two melds.
  const target = nearest(board.querySelectorAll("[data-target]"), (other) => {
    const own = board.querySelector(`[data-meld="${other.getAttribute("data-for")}"]`);
    return distanceTo(other, point) + 2 * distanceTo(own ?? other, point);
  });
  if (!target || !meld || !target.hasAttribute("data-for")) return target ?? meld;
  const isOnAnotherMeld =
    distanceTo(meld, point) === 0 &&
    meld.getAttribute("data-meld") !== target.getAttribute("data-for");
  return isOnAnotherMeld && distanceTo(target, point) > PULL ? meld : target;
}

/**
 * The lay-off or swap that a target or a meld stands for.
 * @param {Element | undefined} element
 * @returns {import("../types.js").Action | undefined}
 */
export function actionAt(element) {
  if (!(element instanceof HTMLElement)) return undefined;
  const { target = "lay_off", meld, for: owner, end } = element.dataset;
  return {
    do: target,
    meld: Number(owner ?? meld),
    ...((end === "low" || end === "high") && { end }),
  };
}

/**
 * The slot under a point, or the nearest one if the point is just off the rack.
 * @param {Element} slots
 * @param {{columns: number, rows: number}} shape
 * @param {Point} point
 */
export function aimOnRack(slots, { columns, rows }, point) {
  const box = slots.getBoundingClientRect();
  const across = ((point.x - box.left) / box.width) * columns;
  const down = ((point.y - box.top) / box.height) * rows;
  if (down < -0.45 || across < -2 || across > columns + 2) return null;
  const within = (/** @type {number} */ at, /** @type {number} */ count) =>
    Math.min(count - 1, Math.max(0, Math.floor(at)));
  const column = within(across, columns);
  return { slot: within(down, rows) * columns + column, lean: across - column > 0.7 ? -1 : 1 };
}
