/** The parts of a page that its template has written. */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => any} */
export const dataOf = (id) => JSON.parse(byId(id).textContent ?? "null");
