/** On a friend's row: the two ways to play with them. */

import { ApiError, api } from "../../../site/js/api.js";
import { h } from "../../../site/js/preact.js";
import { words } from "../friends/lists.js";
import { tablePath } from "../page.js";
import { ask, askAndGo, notify } from "../requests.js";
import { invite } from "./inviting.js";

const NEW_TABLE = { hands: 3, private: true, friendly: true };

/** @type {(name: string, code?: string) => Promise<void>} Without a table, it opens one. */
async function inviteFriend(name, code) {
  const table = code ?? (await ask("/api/tables/", NEW_TABLE))?.id;
  if (!table) return;
  try {
    const news = await invite(table, name);
    if (code) notify(news);
    else location.assign(tablePath(table));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!code) await api(`/api/tables/${table}/close/`, {}).catch(() => {});
    notify(error.message);
  }
}

/** @typedef {{name: string, seat: import("../notices/standing.js").Seat | null}} Props */

/** @type {(word: string, name: string, action: () => void) => import("preact").VNode<any>} */
const button = (word, name, action) =>
  h(
    "button",
    {
      class: "button button-small",
      "aria-label": `${word}: ${name}`,
      onClick: (/** @type {MouseEvent} */ { detail }) => detail < 2 && action(),
    },
    word,
  );

/** @param {Props} props */
export function InviteButton({ name, seat }) {
  if (seat?.status === "running") return null;
  return button(words.invite, name, () => inviteFriend(name, seat?.table));
}

/** @param {Props} props */
export function PlayButtons(props) {
  const { name, seat } = props;
  const pairUp = () => askAndGo("/api/quick-play/", { partner: name, auto_start: true });
  return [!seat && button(words.pairUp, name, pairUp), h(InviteButton, props)];
}
