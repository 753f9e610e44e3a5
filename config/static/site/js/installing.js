/** What the browser offers for putting the site on a home screen. */

// Only Apple's browsers have it. It is true in a site that was opened from the home screen.
const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);

/** An iPhone or iPad has no prompt: its owner installs from the Share menu. */
export const installsByHand = standalone === false && navigator.maxTouchPoints > 0;
