/** A WebSocket that mends itself, and passes on numbered events without gaps or repeats. */

/**
 * What a page needs of a connection. Besides the server's messages, `on` takes the type `status`,
 * whose handler gets a Status.
 * @typedef {object} Connection
 * @property {(message: object) => boolean} send False if the message could not be sent.
 * @property {(type: string, handler: (message: any) => void) => () => void} on
 */

/**
 * @typedef {object} Status
 * @property {boolean} online
 * @property {number} [code] The closing code.
 * @property {number} [silence] The seconds for which it may already have been dead.
 * @property {string} [cause] The message of a refusal that came last before the close.
 */

const QUIET_MS = 8000;
// A player's clock runs on while the page waits.
const SEATED_QUIET_MS = 3000;
const ANSWER_MS = 4000;
const NO_NETWORK_ANSWER_MS = 1500;
const CONNECT_MS = 10_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 10_000;
export const LOGGED_OUT = 4401;
export const NO_SUCH_TABLE = 4404;
const TOO_BUSY = 4429;

/** After these closing codes, trying again cannot help. */
export const FINAL_CODES = [LOGGED_OUT, NO_SUCH_TABLE];

/** @type {Map<string, Connection>} */
const opened = new Map();
/** @type {((connection: Connection) => void)[]} */
const followers = [];

/**
 * The page's one connection to `path`.
 * @param {string} path
 * @returns {Connection}
 */
export function openSocket(path) {
  const known = opened.get(path);
  if (known) return known;
  const connection = new MendingSocket(path);
  opened.set(path, connection);
  for (const follower of followers) follower(connection);
  return connection;
}

/** @param {(connection: Connection) => void} follower Given each of the page's, now or later. */
export function followSockets(follower) {
  followers.push(follower);
  for (const connection of opened.values()) follower(connection);
}

/**
 * Ends the page's connection to `path` for good.
 * @param {string} path
 */
export function closeSocket(path) {
  /** @type {MendingSocket | undefined} */ (opened.get(path))?.close();
  opened.delete(path);
}

class MendingSocket {
  /** @type {Map<string, Set<(message: any) => void>>} */
  #handlers = new Map();
  /** @type {{status?: Status, [type: string]: any}} What a late handler is told at once. */
  #latest = {};
  /** @type {WebSocket | null} */
  #socket = null;
  #url;
  #failures = 0;
  #timer = 0;
  #heardAt = Date.now();
  #isSyncing = false;
  /** @type {string | undefined} */
  #cause;

  /** @param {string} path */
  constructor(path) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    // A phone that slept or changed network has a dead socket that still looks open.
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#ping(NO_NETWORK_ANSWER_MS));
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.#connect();
  }

  /** @param {object} message */
  send = (message) => {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  };

  /**
   * @param {string} type
   * @param {(message: any) => void} handler
   */
  on = (type, handler) => {
    const handlers = this.#handlers.get(type) ?? new Set();
    this.#handlers.set(type, handlers.add(handler));
    const latest = this.#latest[type];
    if (latest) handler(latest);
    return () => void handlers.delete(handler);
  };

  close() {
    this.#handlers.clear();
    this.#drop(LOGGED_OUT);
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#cause = undefined;
    socket.onopen = () => this.#report({ online: true });
    socket.onmessage = (frame) => this.#receive(JSON.parse(frame.data));
    socket.onclose = (closing) => this.#drop(closing.code);
    this.#after(CONNECT_MS, () => this.#drop());
  }

  /** @param {any} message */
  #receive(message) {
    const { own, view } = message.type === "snapshot" ? message : (this.#latest.snapshot ?? {});
    this.#after(own && !view?.outcome ? SEATED_QUIET_MS : QUIET_MS, () => this.#ping());
    this.#heardAt = Date.now();
    if (message.type !== "refused") this.#failures = 0;
    this.#cause = message.type === "refused" ? message.message : undefined;
    const known = this.#latest.snapshot;
    if (message.type === "snapshot") {
      this.#latest.snapshot = message;
      this.#isSyncing = false;
    } else if (message.type === "announcement") {
      this.#latest.announcement = message;
    } else if (message.type === "pong" && message.seq > known?.seq) {
      this.send({ do: "sync" });
    } else if (message.type === "event" && known) {
      if (message.seq > known.seq + 1) this.#isSyncing ||= this.send({ do: "sync" });
      if (message.seq !== known.seq + 1) return;
      this.#latest.snapshot = advanced(known, message);
    }
    this.#emit(message.type, message);
  }

  #ping(patience = ANSWER_MS) {
    if (this.send({ do: "ping" })) this.#after(patience, () => this.#drop());
  }

  #wake() {
    if (this.#socket) this.#ping();
    else if (!FINAL_CODES.includes(this.#latest.status?.code ?? 0)) this.#connect();
  }

  /** @param {number} [code] */
  #drop(code) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    clearTimeout(this.#timer);
    const silence = code ? 0 : (Date.now() - this.#heardAt) / 1000;
    this.#report({ online: false, code, cause: this.#cause, silence });
    if (code && FINAL_CODES.includes(code)) return;
    const backoff = code === TOO_BUSY ? Infinity : FIRST_RETRY_MS * 2 ** this.#failures++;
    // The random share spreads out the crowd that a restart sends back.
    const delay = Math.min(backoff, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#after(delay, () => this.#connect());
  }

  /** @param {Status} status */
  #report(status) {
    this.#latest.status = status;
    this.#emit("status", status);
  }

  /**
   * @param {string} type
   * @param {any} message
   */
  #emit(type, message) {
    for (const handler of [...(this.#handlers.get(type) ?? [])]) handler(message);
  }

  /**
   * Replaces the one thing that this socket waits to do.
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}

/**
 * The snapshot that the server would send after this event.
 * @param {any} snapshot
 * @param {any} event
 */
function advanced(snapshot, event) {
  const isDeal = event.kind === "deal";
  return {
    ...snapshot,
    ...(isDeal && { commitment: event.commitment, starter: event.starter, nonce: "" }),
    seq: event.seq,
    match: event.match ?? snapshot.match,
    own: event.own ?? snapshot.own,
    view: isDeal || snapshot.view ? { ...snapshot.view, ...event.changes } : null,
  };
}
