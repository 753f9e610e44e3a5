/** What the table takes for a socket, where a page feeds it the messages itself. */

export class Channel {
  /** @type {Map<string, Set<(message: any) => void>>} */
  #handlers = new Map();

  /** @param {(message: any) => void} [receive] Gets what the table sends. */
  constructor(receive = () => {}) {
    /** @param {object} message */
    this.send = (message) => {
      queueMicrotask(() => receive(message));
      return true;
    };
  }

  /** @type {(type: string, handler: (message: any) => void) => () => void} */
  on(type, handler) {
    const handlers = this.#handlers.get(type) ?? new Set();
    this.#handlers.set(type, handlers.add(handler));
    return () => void handlers.delete(handler);
  }

  /** @param {{type: string} & Record<string, unknown>} message */
  tell(message) {
    for (const handler of this.#handlers.get(message.type) ?? []) handler(message);
  }
}
