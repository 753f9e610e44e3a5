/** Moving pieces between the slots of a rack. Pure: a rack is a list of pieces, "" where empty. */

/**
 * A rack's shape, and the test of whether pieces side by side make a meld or a pair.
 * @typedef {{columns: number, rows: number, isValid: (pieces: string[]) => boolean}} Shelf
 * @typedef {{start: number, pieces: string[]}} Group
 */

const SHORTEST_MELD = 3;

/**
 * The stretches of pieces between gaps and the ends of rows.
 * @param {string[]} slots
 * @param {number} columns
 */
export function groupsOf(slots, columns) {
  /** @type {Group[]} */
  const groups = [];
  slots.forEach((piece, slot) => {
    if (!piece) return;
    if (slot % columns && slots[slot - 1]) groups[groups.length - 1].pieces.push(piece);
    else groups.push({ start: slot, pieces: [piece] });
  });
  return groups;
}

/** @type {(slots: string[], columns: number, piece: string) => string[]} */
export const groupWith = (slots, columns, piece) =>
  groupsOf(slots, columns).find(({ pieces }) => pieces.includes(piece))?.pieces ?? [];

/**
 * Puts a piece in exactly this slot. Its neighbours make room, keeping their gaps if they can.
 * @param {string[]} slots
 * @param {string} piece On the rack already, or new to it.
 * @param {number} slot
 * @param {Shelf} shelf
 * @param {number} [lean] Which way the slot's piece would best go: 1 for right, -1 for left.
 */
export function place(slots, piece, slot, shelf, lean = 1) {
  const from = slots.indexOf(piece);
  if (from === slot) return slots;
  const next = slots.map((other) => (other === piece ? "" : other));
  const wasEmpty = !next[slot];
  const evicted = wasEmpty ? "" : makeRoom(next, slot, from, lean, shelf.columns);
  next[slot] = piece;
  if (evicted) next[quietSlot(next, shelf)] = evicted;
  if (wasEmpty) keepApart(next, slot, shelf);
  return next;
}

/**
 * Empties a slot. Returns the piece that fell off the end of a full row, or "".
 * @type {(slots: string[], slot: number, from: number, lean: number, columns: number) => string}
 */
function makeRoom(slots, slot, from, lean, columns) {
  const [ahead, behind] = [lean, -lean].map((way) => freeSlots(slots, slot, way, columns));
  const isReordering = from === ahead.nearest || from === behind.nearest;
  const rowEnd = slot - (slot % columns) + (slot % columns === columns - 1 ? 0 : columns - 1);
  const free = isReordering
    ? from
    : (ahead.spare ?? behind.spare ?? ahead.nearest ?? behind.nearest ?? rowEnd);
  const evicted = slots[free];
  shift(slots, slot, free);
  return evicted;
}

/**
 * Looking one way along a row: the nearest free slot, and the nearest that is not the only gap
 * between two groups.
 * @param {string[]} slots
 * @param {number} slot
 * @param {number} way
 * @param {number} columns
 */
function freeSlots(slots, slot, way, columns) {
  const row = Math.floor(slot / columns);
  const isInRow = (/** @type {number} */ other) => Math.floor(other / columns) === row;
  const free = [];
  for (let other = slot + way; isInRow(other); other += way) {
    if (!slots[other]) free.push(other);
  }
  return { nearest: free.at(0), spare: free.find((at) => !isInRow(at + way) || !slots[at + way]) };
}

/** @type {(slots: string[], slot: number, free: number) => void} */
function shift(slots, slot, free) {
  const way = Math.sign(free - slot);
  for (let at = free; at !== slot; at -= way) slots[at] = slots[at - way];
  slots[slot] = "";
}

/**
 * A piece dropped into the gap between two groups joins the one that it completes.
 * @type {(slots: string[], slot: number, shelf: Shelf) => void}
 */
function keepApart(slots, slot, { columns, isValid }) {
  const joined = groupWith(slots, columns, slots[slot]);
  const at = joined.indexOf(slots[slot]);
  if (at === 0 || at === joined.length - 1 || isValid(joined)) return;
  const way = isValid(joined.slice(0, at + 1)) ? 1 : isValid(joined.slice(at)) ? -1 : 0;
  const spare = way ? freeSlots(slots, slot, way, columns).spare : undefined;
  if (spare !== undefined) shift(slots, slot + way, spare);
}

/**
 * The free slot where a new piece disturbs least: alone if possible, else beside loose pieces.
 * @param {string[]} slots
 * @param {Shelf} shelf
 */
export function quietSlot(slots, { columns, isValid }) {
  const harm = slots.map((piece) => (piece ? Infinity : 0));
  for (const { start, pieces } of groupsOf(slots, columns)) {
    const cost = isValid(pieces) ? 3 : 1;
    if (start % columns) harm[start - 1] += cost;
    if ((start + pieces.length) % columns) harm[start + pieces.length] += cost;
  }
  return harm.lastIndexOf(Math.min(...harm));
}

/**
 * A new rack: the groups from the top left with gaps between, the loose pieces at the far end.
 * @param {string[][]} groups
 * @param {string[]} loose
 * @param {Shelf} shelf
 * @returns {string[]}
 */
export function layOut(groups, loose, shelf) {
  const { columns, rows, isValid } = shelf;
  const slots = Array(columns * rows).fill("");
  const used = Array(rows).fill(0);
  const rest = [...loose];
  for (const group of groups.flatMap((pieces) => cutToFit(pieces, columns))) {
    const row = used.findIndex((count) => count + group.length <= columns);
    if (row >= 0) {
      slots.splice(row * columns + used[row], group.length, ...group);
      used[row] += group.length + 1;
    } else if (isValid(group) && !groups.every(isValid)) {
      const others = groups.filter((pieces) => !isValid(pieces)).flat();
      return layOut(groups.filter(isValid), [...others, ...loose], shelf);
    } else {
      rest.push(...group);
    }
  }
  for (let slot = slots.length - 1; slot >= 0 && rest.length; slot--) {
    if (slot % columns >= used[Math.floor(slot / columns)]) slots[slot] = rest.pop();
  }
  for (const piece of rest) slots[quietSlot(slots, shelf)] = piece;
  return slots;
}

/**
 * A run that is longer than a row becomes two runs.
 * @type {(pieces: string[], columns: number) => string[][]}
 */
function cutToFit(pieces, columns) {
  if (pieces.length <= columns) return [pieces];
  const cut = Math.min(columns, pieces.length - SHORTEST_MELD);
  return [pieces.slice(0, cut), ...cutToFit(pieces.slice(cut), columns)];
}

/**
 * Moves a whole group to begin at a slot, or between the groups there if it has no room.
 * @param {string[]} slots
 * @param {string[]} pieces
 * @param {number} slot
 * @param {Shelf} shelf
 */
export function placeGroup(slots, pieces, slot, shelf) {
  const start = slot - Math.max(0, (slot % shelf.columns) + pieces.length - shelf.columns);
  const next = slots.map((piece) => (pieces.includes(piece) ? "" : piece));
  const groups = groupsOf(next, shelf.columns);
  if (next.splice(start, pieces.length, ...pieces).every((piece) => !piece)) return next;
  const order = groups.map((group) => group.pieces);
  order.splice(groups.filter((group) => group.start < slot).length, 0, pieces);
  return layOut(order, [], shelf);
}
