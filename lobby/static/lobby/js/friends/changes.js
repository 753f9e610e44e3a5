/** The changes that a button can ask for, by name. */

import { api } from "../../../site/js/api.js";

/** On the document, after this page has changed how it stands to someone. */
export const CHANGED = "friendschange";

// A button that answers a request must not make one, or end a friendship, if it is out of date.
const ANSWER = { only_answer: true };

/** @type {Record<string, [string, object]>} */
const CHANGES = {
  ask: ["", {}],
  accept: ["", ANSWER],
  decline: ["remove/", ANSWER],
  withdraw: ["remove/", { only_withdraw: true }],
  remove: ["remove/", {}],
  block: ["block/", {}],
  unblock: ["unblock/", {}],
};

/**
 * Rejects with an ApiError.
 * @param {string} kind
 * @param {string} name
 * @returns {Promise<{username: string, relation: string}>}
 */
export async function change(kind, name) {
  const [path, body] = CHANGES[kind];
  try {
    return await api(`/api/friends/${encodeURIComponent(name)}/${path}`, body);
  } finally {
    // A refusal too can mean that the page is out of date.
    document.dispatchEvent(new Event(CHANGED));
  }
}
