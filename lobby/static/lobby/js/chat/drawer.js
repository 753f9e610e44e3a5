/** The chat on the table page: a toolbar button with an unread mark, and the drawer it opens. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h, render } from "../../../site/js/preact.js";
import { element } from "../page.js";
import { showBubble } from "./bubbles.js";
import { Conversation } from "./conversation.js";
import { ChatPanel } from "./panel.js";

const ICON = "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-7l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z";

/**
 * @param {import("../../../game/js/socket.js").Connection} socket
 * @param {import("../types.js").TableData} tableData
 * @param {typeof showBubble} onLine
 */
export function addChatDrawer(socket, tableData, onLine = showBubble) {
  const [slot, drawer] = [element("table-extras"), element("chat-drawer")];
  let unread = 0;

  const conversation = new Conversation(socket, tableData, (line) => {
    const isOwn = line.name === tableData.visitor?.name;
    onLine(line, isOwn);
    if (!drawer.hidden || isOwn) return;
    unread += 1;
    element("chat-spoken").textContent = `${line.name}: ${line.text}`;
    draw();
  });

  function toggle() {
    drawer.hidden = !drawer.hidden;
    unread = 0;
    draw();
    if (!drawer.hidden) conversation.refresh();
    // Not the text box, which would raise a phone's keyboard over the set phrases.
    (drawer.hidden ? slot : drawer).querySelector("button")?.focus();
  }

  function draw() {
    const title = gettext("Chat");
    const label = unread ? format(gettext("Chat, {count} unread"), { count: unread }) : title;
    const state = { "aria-label": label, "aria-expanded": !drawer.hidden, "data-unread": unread };
    const icon = h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICON }));
    const button = { class: "tool-button chat-button", title, onClick: toggle, ...state };
    render(h("button", button, icon), slot);

    const close = { class: "chat-close", "aria-label": gettext("Close the chat"), onClick: toggle };
    const content = [
      h("div", { class: "chat-head" }, h("h2", null, title), h("button", close, "×")),
      h(ChatPanel, { conversation, onPhrase: toggle }),
    ];
    render(drawer.hidden ? null : content, drawer);
  }

  drawer.addEventListener("keydown", (event) => {
    event.stopPropagation(); // Typing must not reach the table's shortcuts.
    if (event.key === "Escape") toggle();
  });
  draw();
}
