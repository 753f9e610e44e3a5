/** What the lobby's pages need of the document around them. */

const DOUBLE_TAP = { ms: 400, pixels: 24 };

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id Of a `json_script`.
 * @returns {any}
 */
export function pageData(id) {
  return JSON.parse(element(id).textContent ?? "");
}

/** @param {string} code */
export function tablePath(code) {
  return `/tables/${code}/`;
}

/**
 * The page that seats someone. It leads a visitor through sign-up, and warns a substitute.
 * @param {string} code
 * @param {number | null} seat Null for any.
 * @param {boolean} [isInformed] They have read the house rules, so are not asked after a log-in.
 */
export function sitPath(code, seat, isInformed = false) {
  const query = [seat !== null && `seat=${seat}`, isInformed && "informed=1"].filter(Boolean);
  return `${tablePath(code)}sit/${query.length ? "?" : ""}${query.join("&")}`;
}

/**
 * A form's filled fields, which the API reads as it reads a query.
 * @param {HTMLFormElement} form
 */
export function filledFields(form) {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
}

/**
 * Where a visitor without an account goes, to come back to this table with one.
 * @param {string} code
 */
export function signUpPath(code) {
  return `/accounts/signup/?next=${tablePath(code)}`;
}

/** Whether this player is on their way to another table, by an invitation or an offer. */
export function isMoving() {
  return element("notice-bar")?.dataset.moving !== undefined;
}

/**
 * For where a tap changes what lies under the finger, which the second of two would then press.
 * @param {HTMLElement} holder
 */
export function ignoreSecondTaps(holder) {
  /** @type {PointerEvent | undefined} */
  let last;
  let isSecondTouch = false;

  /**
   * Not every browser counts a finger's taps in a click's `detail`, as all do a mouse's.
   * @param {PointerEvent} down
   */
  function compare(down) {
    isSecondTouch =
      down.pointerType !== "mouse" &&
      last !== undefined &&
      down.timeStamp - last.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(down.clientX - last.clientX, down.clientY - last.clientY) < DOUBLE_TAP.pixels;
    last = down;
  }

  /** @param {MouseEvent} click */
  function swallow(click) {
    // A key's click has a `detail` of 0.
    if (click.detail < (isSecondTouch ? 1 : 2)) return;
    click.preventDefault();
    click.stopPropagation();
  }
  holder.addEventListener("pointerdown", compare, { capture: true });
  holder.addEventListener("click", swallow, { capture: true });
}
