/** Translations, from the catalogue that `{% js_catalog %}` puts in the page. */

/** @type {Record<string, string | string[]>} */
const catalog = JSON.parse(document.getElementById("js-catalog")?.textContent ?? "{}");

/** @param {string} message */
export function gettext(message) {
  const found = catalog[message];
  return (Array.isArray(found) ? found[0] : found) || message;
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 */
export function ngettext(singular, plural, count) {
  // Turkish keeps the singular after any number, so it has one form.
  return singular in catalog || count === 1 ? gettext(singular) : plural;
}

/**
 * Fills each `{name}` in a message.
 * @param {string} message
 * @param {Record<string, string | number>} values
 */
export function format(message, values) {
  return message.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
