/** What the lobby adds to the table page. */

import { openSocket } from "../../game/js/socket.js";
import { maySignUp } from "../../site/js/door.js";
import { addChatDrawer } from "./chat/drawer.js";
import { pageData } from "./page.js";
import { addRematch } from "./rematch.js";

/** @type {import("./types.js").TableData} */
const tableData = pageData("table-data");
const socket = openSocket(`/ws/tables/${tableData.code}/`);

addChatDrawer(socket, tableData);
if (!tableData.isContest) addRematch(socket, tableData.code);
if (tableData.visitor?.guest && maySignUp) {
  import("./guest-offer.js").then(({ offerSignUp }) => offerSignUp(socket, tableData.code));
}
