/** Passing on the text of a field, by the share sheet or the clipboard. */

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * The old way, which alone works without HTTPS. It must be called within a tap.
 * @param {Field} field
 */
function copyBySelecting(field) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  const isCopied = document.execCommand("copy");
  if (isCopied) focused?.focus({ preventScroll: true });
  else field.scrollIntoView({ block: "center" });
  return isCopied;
}

/** @type {(field: Field) => Promise<boolean>} If it fails, the text is left selected. */
export async function copyFrom(field) {
  const bySelecting = () => copyBySelecting(field);
  return navigator.clipboard?.writeText(field.value).then(() => true, bySelecting) ?? bySelecting();
}

/** @type {(data: ShareData, otherwise: () => Promise<void>) => Promise<void>} */
export function shareOr(data, otherwise) {
  if (!navigator.share) return otherwise();
  // The first is the player's own no, and the second a double tap.
  const isHarmless = (/** @type {Error} */ { name }) =>
    ["AbortError", "InvalidStateError"].includes(name);
  return navigator.share(data).catch((error) => (isHarmless(error) ? undefined : otherwise()));
}
