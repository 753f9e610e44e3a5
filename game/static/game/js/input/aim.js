/** What a point on the screen is aimed at. Small targets are forgiving: the nearest one counts. */

/** @typedef {{x: number, y: number}} Point */

/** How far a meld's target attracts a drop that is squarely on another meld, in pixels. */
const PULL = 44;
/** How far outside a pocket or a target a drop still falls into it. */
const REACH = 22;
/** A drop this close to a target is meant for it, even on the rim of a pocket. */
const NEAR_MISS = 16;

/** @type {(element: Element, point: Point) => number} Zero inside it. */
function distanceTo(element, { x, y }) {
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

/** @type {(root: Element, selector: string, point: Point) => number} Infinite if there is none. */
const distanceToAny = (root, selector, point) =>
  Math.min(...Array.from(root.querySelectorAll(selector), (other) => distanceTo(other, point)));

/** @type {(root: Element, point: Point) => boolean} */
export const isNearMiss = (root, point) => distanceToAny(root, "[data-for]", point) <= NEAR_MISS;

/** @type {(root: Element, point: Point) => boolean} Its wood included. */
export const isOnRack = (root, point) => distanceToAny(root, ".rack", point) === 0;

/**
 * Where a tile from the rack would fall: into a pocket, on the board, or neither. A lay-off can be
 * taken back and a discard cannot, so in doubt the board has it. Nothing reaches over the rack.
 * @param {Element} root
 * @param {Element[]} pockets Those that would take the tile.
 * @param {Point} point
 * @returns {Element | undefined}
 */
export function aimOffRack(root, pockets, point) {
  const board = /** @type {Element} */ (root.querySelector(".board"));
  const to = (/** @type {string} */ selector) => distanceToAny(root, selector, point);
  if (isOnRack(root, point)) return undefined;
  // The button that looks into a pocket is part of it.
  const toWell = (/** @type {Element} */ pocket) =>
    distanceTo(pocket.parentElement ?? pocket, point);
  const pocket = nearest(pockets, toWell);
  const toPocket = pocket ? toWell(pocket) : Infinity;
  if (toPocket === 0) return isNearMiss(root, point) ? board : pocket;
  const toTarget = to("[data-for]");
  if (toTarget <= REACH) return board;
  const isOnBoard = distanceTo(board, point) === 0;
  const isForMeld = isOnBoard && (toTarget < Infinity || to("[data-meld]") <= NEAR_MISS);
  if (!isForMeld && toPocket < Math.min(REACH, to(".rack-slots"))) return pocket;
  return isOnBoard ? board : undefined;
}

/**
 * The lit target nearest to a point on the board. Failing that the nearest meld, for the server to
 * say why the tile does not go there.
 * @param {Element} board
 * @param {Point} point
 */
export function aimOnBoard(board, point) {
  const meld = nearest(board.querySelectorAll("[data-meld]"), (other) => distanceTo(other, point));
  // An unaided table shows no places, so there the nearest meld is the one that was meant.
  const its = `.is-whole, [data-for="${meld?.getAttribute("data-meld")}"]`;
  const targets = board.querySelectorAll(board.closest(".is-unaided") ? its : "[data-target]");
  // Between targets, the one whose meld is nearer too.
  const target = nearest(targets, (other) => {
    const own = board.querySelector(`[data-meld="${other.getAttribute("data-for")}"]`);
    const far = distanceTo(other, point);
    return far && far + 2 * distanceTo(own ?? other, point);
  });
  if (!target || !meld || !target.hasAttribute("data-for")) return target ?? meld;
  const isOnAnotherMeld =
    distanceTo(meld, point) === 0 &&
    meld.getAttribute("data-meld") !== target.getAttribute("data-for");
  return isOnAnotherMeld && distanceTo(target, point) > PULL ? meld : target;
}

/**
 * The zone that a point on the board asks to see large. With a tile in hand that is only a crowded
 * one, where the point is neither near a lit place nor on its meld.
 * @param {Element} board
 * @param {Point} point
 * @param {number} inHand How many tiles.
 */
export function zoneAt(board, point, inHand) {
  const isAt = (/** @type {Element} */ element) => distanceTo(element, point) === 0;
  const zone = [...board.querySelectorAll(inHand ? ".zone.is-crowded" : ".zone")].find(isAt);
  if (!zone || isNearMiss(board, point)) return undefined;
  const meld = [...board.querySelectorAll("[data-meld]")].find(isAt)?.getAttribute("data-meld");
  if (board.querySelector(`[data-for="${meld}"]`)) return undefined;
  return Number(zone.getAttribute("data-zone"));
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
