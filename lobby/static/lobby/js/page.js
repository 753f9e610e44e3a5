/** What the lobby's pages need of the document around them. */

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
 * Where a visitor without an account goes, to come back to this table with one.
 * @param {string} code
 */
export function signUpPath(code) {
  return `/accounts/signup/?next=${tablePath(code)}`;
}
