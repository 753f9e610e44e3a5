/** A finished hand's views, and the places in it that one can go to. Pure. */

/**
 * @typedef {import("../../../game/js/types.js").View} View
 * @typedef {View & {racks: string[][], groups: string[][][]}} OpenView
 * @typedef {{seat: number, by: string, action: import("../../../game/js/types.js").Action}} Move
 * @typedef {{move: Move | null, changes: Partial<OpenView>}} Frame
 * @typedef {{move: number, seat: number, text: string, better: Move["action"][]}} Note
 */

/**
 * The later frames of a very long hand, as game/study/tape.py packs them.
 * @param {{parts: any[], frames: number[]}} packed
 * @returns {Frame[]}
 */
export function unpack({ parts, frames }) {
  /** @type {any[]} */
  const values = [];
  for (const part of parts) {
    if (Array.isArray(part)) values.push(part.map((at) => values[at]));
    else if (part === null || typeof part !== "object") values.push(part);
    else
      values.push(Object.fromEntries(Object.entries(part).map(([key, at]) => [key, values[at]])));
  }
  return frames.map((at) => values[at]);
}

export class Tape {
  /** @type {OpenView[]} */
  #views = [];

  /**
   * @param {Frame[]} frames
   * @param {Note[]} notes
   */
  constructor(frames, notes) {
    this.frames = frames;
    this.notes = notes;
    this.last = frames.length - 1;
    for (const { changes } of frames) {
      this.#views.push(/** @type {OpenView} */ ({ ...this.#views.at(-1), ...changes }));
    }
    this.turnEnds = frames.flatMap(({ move }, at) => (move?.action.do === "discard" ? [at] : []));
  }

  /** @param {number} at How many moves have been played. */
  openView(at) {
    return this.#views[at];
  }

  /** @type {(at: number, seat: number, showsAll: boolean) => View} */
  view(at, seat, showsAll) {
    const view = this.#views[at];
    return { ...view, rack: view.racks[seat], racks: showsAll ? view.racks : undefined };
  }

  /** @param {number} at */
  nextTurn(at) {
    return this.turnEnds.find((end) => end > at) ?? this.last;
  }

  /** @param {number} at */
  previousTurn(at) {
    return this.turnEnds.findLast((end) => end < at) ?? 0;
  }
}
