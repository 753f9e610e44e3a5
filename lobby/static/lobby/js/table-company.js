/** What the lobby adds to the table page. */

import { openSocket } from "../../game/js/socket.js";
import { addChatDrawer } from "./chat/drawer.js";
import { pageData } from "./page.js";
import { addRematch } from "./rematch.js";

/** @type {import("./types.js").Company} */
const company = pageData("company-data");
const socket = openSocket(`/ws/tables/${company.code}/`);

addChatDrawer(socket, company);
addRematch(socket, company.code);
