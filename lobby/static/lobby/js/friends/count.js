/** The number of friend requests, in the header. */

import { followRequests } from "./requests.js";

followRequests(({ length }) => {
  for (const count of document.querySelectorAll(".request-count")) {
    count.textContent = length ? String(length) : "";
  }
});
