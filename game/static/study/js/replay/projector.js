/** Shows any move of a tape on the table, and plays on from there. */

import { chargeSentence } from "../../../game/js/charges.js";
import { narrate } from "../../../game/js/feel/narration.js";
import { mountTable } from "../../../game/js/table.js";
import { finishText, seatName, tileName } from "../../../game/js/words.js";
import { format, gettext } from "../../../site/js/i18n.js";
import { Channel } from "../channel.js";

/** @typedef {{move: number, seat: number, showsAll: boolean}} Place */

const MOVE_MS = 1100;

export class Projector {
  isPlaying = false;
  onChange = () => {};
  #channel = new Channel();
  #timer = 0;
  #store;

  /**
   * @param {HTMLElement} root
   * @param {import("./tape.js").Tape} tape
   * @param {Place} place
   * @param {import("../../../game/js/play/store.js").Options} options
   */
  constructor(root, tape, place, options) {
    this.tape = tape;
    this.place = place;
    const hidden = { leave: false, clock: false, fairness: false, results: false };
    this.#store = mountTable(root, this.#channel, { ...options, ...hidden, readOnly: true });
  }

  /** @param {Partial<Place>} changes */
  show(changes) {
    const { tape } = this;
    const from = this.place.move;
    const { seat, showsAll, move: asked } = { ...this.place, ...changes };
    const seq = Math.max(0, Math.min(tape.last, asked));
    this.place = { move: seq, seat, showsAll };
    const view = tape.view(seq, seat, showsAll);
    this.#store.update({ notice: null, hint: null });
    if (seq === from + 1) {
      // Told as an event, the move glides and sounds.
      const news = { ...tape.frames[seq].changes, rack: view.rack, racks: view.racks };
      this.#channel.tell({ type: "event", seq, ...this.#event(), changes: news });
    }
    this.#channel.tell({ type: "snapshot", seq, seat, view });
    this.#store.rack.arrange(tape.openView(seq).groups[seat]);
    this.#store.refresh();
    this.#showNotes();
    clearTimeout(this.#timer);
    this.isPlaying &&= seq < tape.last;
    if (this.isPlaying) this.#timer = setTimeout(() => this.show({ move: seq + 1 }), MOVE_MS);
    this.onChange();
  }

  /** @param {number} move */
  goTo(move) {
    this.isPlaying = false;
    this.show({ move });
  }

  playOrPause() {
    const { move } = this.place;
    this.isPlaying = !this.isPlaying;
    this.show({ move: this.isPlaying ? (move + 1) % (this.tape.last + 1) : move });
  }

  /** The latest move, in words. */
  get caption() {
    const { move: at, seat, showsAll } = this.place;
    const view = this.tape.openView(at);
    const { move } = this.tape.frames[at];
    if (!move) return narrate({ kind: "deal" }, view);
    const mayKnowDraw = move.action.do === "draw" && (showsAll || move.seat === seat);
    const drew = {
      name: seatName(view, move.seat),
      tile: tileName(move.action.tile ?? "F", view.okey),
    };
    const charges = view.charges.slice(this.tape.openView(at - 1).charges.length);
    const lines = [
      mayKnowDraw ? format(gettext("{name} drew {tile}."), drew) : narrate(this.#event(), view),
      move.by === "clock" && gettext("Time had run out."),
      at === this.tape.last && `${finishText(view, view.results[view.hand - 1])}.`,
      ...charges.map((charge) => chargeSentence(view, charge)),
    ];
    return lines.filter(Boolean).join(" ");
  }

  /** What a review says of the move that comes next, with the better move's tiles marked. */
  #showNotes() {
    const { move, seat } = this.place;
    const notes = this.tape.notes.filter((note) => note.move === move && note.seat === seat);
    if (!notes.length) return;
    const hint = notes[0].better.find((action) => action.do !== "take");
    const groups = hint?.melds ?? hint?.pairs;
    if (groups) this.#store.rack.arrange(groups);
    this.#store.refresh({ hint });
    this.#store.notify(notes.map(({ text }) => text).join(" "), "hint");
  }

  /** The latest move as an onlooker's event, which does not name a drawn tile. */
  #event() {
    const { move } = this.tape.frames[this.place.move];
    const action = move?.action.do === "draw" ? { do: "draw" } : move?.action;
    return { kind: "move", seat: move?.seat, action };
  }
}
