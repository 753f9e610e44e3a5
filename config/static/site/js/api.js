/** Calls to the HTTP API. */

import { gettext } from "./i18n.js";

/** A refusal by the server, or a failure to reach it. Its message is for the player. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string} [field]
   */
  constructor(code, message, field) {
    super(message);
    this.code = code;
    this.field = field;
  }
}

/**
 * GETs a route, or POSTs `body` to it. Resolves to the JSON answer, or rejects with an ApiError.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(path, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  const response = await fetch(path, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok) return answer;
  const unreachable = gettext("The server cannot be reached. Try again.");
  throw new ApiError(answer?.code ?? "unreachable", answer?.message ?? unreachable, answer?.field);
}

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}
