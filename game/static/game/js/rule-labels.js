/** The words for a table's rules, which the server puts in the page in its visitor's language. */

/** @typedef {{name: string, label: string, hint: string, book?: boolean}} Rule `book`: no house rule. */
/** @typedef {Record<string, unknown>} Table A view or a card, with a boolean for each rule. */

const read = (/** @type {string} */ id) =>
  JSON.parse(document.getElementById(id)?.textContent ?? "null");
/** @type {Rule[]} */
const RULES = read("rule-words") ?? [];
/** @type {{presets: Record<string, string>, several: string} | null} */
const SUMMARIES = read("rule-summaries");

/**
 * All that is on, `unaided` too. Partners is not among them, since it shapes the layout.
 * @param {Table} table
 */
export const rulesOn = (table) => RULES.filter(({ name }) => table[name]);

/**
 * What is on and is not the book's. Raising is the book's own choice.
 * @param {Table} table
 */
export const differences = (table) => rulesOn(table).filter(({ book }) => !book);

/**
 * A preset's name, one rule's label, or "3 house rules", after "Unaided". Empty for the book's game.
 * @param {Table} table
 * @returns {string}
 */
export function ruleSummary(table) {
  const found = differences(table);
  const unaided = found.find(({ name }) => name === "unaided");
  if (unaided && found.length > 1)
    return `${unaided.label} · ${ruleSummary({ ...table, unaided: false })}`;
  if (found.length < 2 || !SUMMARIES) return found[0]?.label ?? "";
  const preset = SUMMARIES.presets[found.map(({ name }) => name).join(" ")];
  return preset ?? SUMMARIES.several.replace("{count}", `${found.length}`);
}

/**
 * For where room is short: raising, and the summary.
 * @param {Table} table
 */
export const ruleTags = (table) =>
  [...rulesOn(table).map(({ book, label }) => book && label), ruleSummary(table)].filter(
    /** @returns {tag is string} */ (tag) => !!tag,
  );
