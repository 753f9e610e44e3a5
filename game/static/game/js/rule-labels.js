/** The names of a table's rules, which the server puts in the page in its visitor's language. */

/** @type {{name: string, label: string}[]} */
const RULES = JSON.parse(document.getElementById("rule-words")?.textContent ?? "[]");

/**
 * The labels of the rules that are on. Partners is not among them, since it shapes the layout.
 * @param {Record<string, unknown>} table A view or a card, with a boolean for each rule.
 */
export const ruleLabels = (table) =>
  RULES.filter(({ name }) => table[name]).map(({ label }) => label);
