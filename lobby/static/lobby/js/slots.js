/** The places of the lobby's cards. The list is live, yet no card moves while it can be seen. */

// A tap that was aimed at a card which has gone must not land on the next one in its place.
export const GAP_MS = 3000;

/** @typedef {{id: string, goneAt?: number}} Slot */

/**
 * A table that has gone leaves a gap. A new one fills an old gap, or else goes at the end.
 * @param {Slot[]} slots
 * @param {string[]} order The ids that the server lists.
 * @param {number} most How many slots there may be.
 * @param {number} now
 * @returns {Slot[]}
 */
export function settle(slots, order, most, now) {
  const newcomers = order.filter((id) => !slots.some((slot) => slot.id === id));
  const kept = slots.map(({ id, goneAt = now }) => {
    if (order.includes(id)) return { id };
    const heir = now - goneAt >= GAP_MS && newcomers.shift();
    return heir ? { id: heir } : { id, goneAt };
  });
  return [...kept, ...newcomers.slice(0, Math.max(0, most - kept.length)).map((id) => ({ id }))];
}
