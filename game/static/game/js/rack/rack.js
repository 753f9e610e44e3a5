/** The rack of the hand in play: its arrangement, remembered across reloads and between tabs. */

import { recall, remember } from "../storage.js";
import { tileOf } from "../tiles.js";
import { arranged, dealt, reconciled, unsorted } from "./arrangement.js";
import { readGroup } from "./reading.js";
import { place, placeGroup } from "./slots.js";

export const WIDE = { columns: 16, rows: 2 };
export const UPRIGHT = { columns: 11, rows: 3 };

export class Rack {
  shape = WIDE;
  /** @type {import("./arrangement.js").Arrangement} */
  arrangement = { columns: WIDE.columns, slots: [], gone: [], fresh: "" };
  /** @type {string[]} The okeys that are turned face down. */
  turned = [];
  /** @type {import("./reading.js").Wilds} */
  #wilds = { okey: "", pair_wilds: [] };
  /** Names the seat and the hand that the arrangement is for. */
  #deal = "";
  /** Counts the player's own changes, so that of two tabs the one last used wins. */
  #edits = 0;
  #key;

  /** @param {string} [code] The match's. Without one, nothing is remembered. */
  constructor(code) {
    this.#key = code && `match:${code}:rack`;
  }

  get slots() {
    return this.arrangement.slots;
  }

  /** @returns {import("./slots.js").Shelf} */
  get shelf() {
    return { ...this.shape, isValid: (pieces) => !!readGroup(pieces.map(tileOf), this.#wilds) };
  }

  /** What another tab, or this one before a reload, has saved that this one does not have yet. */
  get newerSave() {
    const saved = this.#saved;
    return saved?.edits > this.#edits ? saved : null;
  }

  /** Tabs hear of each other's saves late, so an older one may also be written over this one's. */
  get differsFromSave() {
    const saved = this.#saved;
    return !!saved && saved.edits !== this.#edits;
  }

  get #saved() {
    const saved = this.#key && recall(this.#key);
    return saved?.deal === this.#deal ? saved : null;
  }

  /**
   * Brings the arrangement in line with a view.
   * @param {import("../types.js").View} view
   * @param {number} seat
   * @param {number | null} seq Null while the view shows a move that is not confirmed.
   * @param {import("./arrangement.js").Intent} [intent]
   */
  follow(view, seat, seq, intent) {
    const tiles = view.racks?.[seat] ?? view.rack;
    const deal = `${view.hand}:${seat}:${view.indicator}`;
    this.#wilds = view;
    if (deal !== this.#deal || !this.slots.some(Boolean)) {
      const isSorted = !view.unaided || view.racks;
      this.arrangement = isSorted
        ? dealt(tiles, view.okey, this.shelf)
        : unsorted(tiles, this.shelf);
      this.turned = [];
      this.#edits = -1;
      this.#deal = deal;
    }
    const saved = this.newerSave;
    if (saved && seq !== null && saved.seq <= seq) {
      ({ arrangement: this.arrangement, turned: this.turned, edits: this.#edits } = saved);
    }
    this.#edits = Math.max(0, this.#edits) + Number(!!intent);
    this.arrangement = reconciled(this.arrangement, tiles, this.shelf, intent);
    this.turned = this.turned.filter((piece) => this.slots.includes(piece));
    if (seq === null) return;
    if (view.turn !== seat || view.phase === "draw") this.arrangement.gone = [];
    if (this.#key && !saved) {
      const { arrangement, turned } = this;
      remember(this.#key, { deal, seq, edits: this.#edits, arrangement, turned });
    }
  }

  /**
   * The slots as they would be with these pieces at a slot.
   * @param {string[]} pieces
   * @param {number} slot
   * @param {number} [lean]
   */
  slotsWith(pieces, slot, lean) {
    if (pieces.length > 1) return placeGroup(this.slots, pieces, slot, this.shelf);
    return place(this.slots, pieces[0], slot, this.shelf, lean);
  }

  /** @type {(pieces: string[], slot: number, lean?: number) => void} */
  move(pieces, slot, lean) {
    this.#edit(this.slotsWith(pieces, slot, lean));
  }

  /** @param {string[][]} groups Of tiles. */
  arrange(groups) {
    this.#edit(arranged(this.slots, groups, this.#wilds.okey, this.shelf));
  }

  /** @param {string} piece */
  turnOver(piece) {
    const others = this.turned.filter((other) => other !== piece);
    this.turned = this.turned.includes(piece) ? others : [...others, piece];
    this.#edits++;
  }

  /** @param {string[]} slots */
  #edit(slots) {
    this.arrangement = { ...this.arrangement, slots, fresh: "", former: undefined };
    this.#edits++;
  }
}
