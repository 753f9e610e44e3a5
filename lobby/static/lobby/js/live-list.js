/** The lobby's live list. Its filters and its page are kept in the address, for Back to find. */

import { openSocket } from "../../game/js/socket.js";
import { format, gettext, ngettext } from "../../site/js/i18n.js";
import { h, render } from "../../site/js/preact.js";
import { element, filledFields } from "./page.js";
import { GAP_MS, settle } from "./slots.js";
import { Pager, TableList } from "./table-list.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {{hands: number | null, partners: boolean | null, free: boolean, to_watch: boolean, preset?: string, page: number}} Selection */

export class LiveList {
  #socket = openSocket("/ws/lobby/");
  #filters = /** @type {HTMLFormElement} */ (element("filters"));
  /** @type {import("./slots.js").Slot[]} */
  #slots = [];
  /** @type {Record<string, string>} As told for the list's next frame. */
  #barred;
  /** @type {Card[]} */
  #cards;
  #count = 0;
  #page;
  #data;
  #isOffline = false;
  #isSorted = false;
  /** Whether the socket's frames are about the cards that are shown. */
  #isInStep = false;
  #timer = 0;

  /** @param {any} data The page's. Its `ownTable` may change, before a `draw`. */
  constructor(data) {
    this.#data = data;
    [this.#cards, this.#count, this.#barred] = [data.results, data.count, data.barred];
    this.#page = data.selection.page;
    for (const input of this.#filters.querySelectorAll("input")) {
      input.checked = input.value === String(data.selection[input.name] ?? "");
    }
    this.#socket.on("status", ({ online }) => {
      this.#isOffline = !online;
      this.#isInStep = false;
      this.#barred = {};
      if (online && this.#query()) this.#send();
      this.draw();
    });
    this.#socket.on("barred", ({ tables }) => {
      this.#barred = tables;
      if (this.#isInStep) data.barred = tables;
      this.draw();
    });
    this.#socket.on("lobby", (update) => this.#take(update));
    this.#filters.addEventListener("change", () => this.#watch(1));
    element("sort-tables").addEventListener("click", () => {
      this.#isSorted = false;
      this.draw();
    });
    this.draw();
  }

  /** The filters that are set, as the API takes them. */
  get wishes() {
    return filledFields(this.#filters);
  }

  draw() {
    const order = this.#cards.map(({ id }) => id);
    const pages = Math.ceil(this.#count / this.#data.pageSize);
    this.#place(order);
    const isFiltered = Object.keys(this.wishes).length > 0;
    const list = { slots: this.#slots, cards: this.#cards, viewer: this.#data, isFiltered };
    const turnTo = (/** @type {number} */ page) => {
      this.#watch(page);
      this.#filters.scrollIntoView();
    };
    render([h(TableList, list), h(Pager, { page: this.#page, pages, turnTo })], element("tables"));
    const isInOrder = String(this.#slots.map(({ id }) => id)) === String(order);
    element("sort-tables").style.visibility = isInOrder ? "" : "visible";
    const count = this.#count;
    element("table-count").textContent = this.#isOffline
      ? gettext("Reconnecting…")
      : format(ngettext("{count} table", "{count} tables", count), { count });
  }

  /** @param {string[]} order */
  #place(order) {
    const isInSight = (/** @type {Element | null} */ part) =>
      !document.hidden && (part?.getBoundingClientRect().top ?? Infinity) < innerHeight;
    const stays = this.#isSorted && order.length > 0 && isInSight(element("tables"));
    // A longer list would push the pager away.
    const isFixed = stays && isInSight(document.querySelector(".table-pager"));
    const most = isFixed ? this.#slots.length : this.#data.pageSize;
    this.#slots = settle(stays ? this.#slots : [], order, most, performance.now());
    this.#isSorted = true;
    clearTimeout(this.#timer);
    if (order.some((id) => !this.#slots.some((slot) => slot.id === id))) {
      this.#timer = setTimeout(() => this.draw(), GAP_MS);
    }
  }

  /** @param {{selection: Selection, count: number, order: string[], tables: Card[]}} update */
  #take({ selection, count, order, tables }) {
    // A socket begins with the whole list, and a frame may cross a `watch`.
    const { hands, partners, free, to_watch, preset = null, page } = selection;
    const checked = { free: free || null, to_watch: to_watch || null };
    const fields = { hands, partners, ...checked, preset, page: page > 1 ? page : null };
    const query = Object.entries(fields).filter(([, value]) => value !== null);
    if (query.map((field) => field.join("=")).join("&") !== this.#query()) return;

    const known = new Map([...this.#cards, ...tables].map((card) => [card.id, card]));
    this.#cards = order.flatMap((id) => known.get(id) ?? []);
    this.#count = count;
    this.#isInStep = true;
    this.#isSorted &&= JSON.stringify(selection) === JSON.stringify(this.#data.selection);
    Object.assign(this.#data, { selection, barred: this.#barred });
    if (!order.length && page > 1) this.#watch(Math.ceil(count / this.#data.pageSize) || 1);
    this.draw();
  }

  #query() {
    const page = this.#page > 1 && { page: this.#page };
    return String(new URLSearchParams(/** @type {any} */ ({ ...this.wishes, ...page })));
  }

  #send() {
    this.#isInStep = false;
    this.#socket.send({ do: "watch", ...this.wishes, page: this.#page });
  }

  /** @param {number} page */
  #watch(page) {
    this.#page = page;
    history.replaceState(null, "", this.#query() ? `/?${this.#query()}` : "/");
    this.#send();
  }
}
