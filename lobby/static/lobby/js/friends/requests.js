/** The friend requests among the player's notices. */

import { followStanding } from "../notices/standing.js";

/** @param {(names: string[]) => void} follower Gets who is asking, whenever that changes. */
export function followRequests(follower) {
  let known = "";
  followStanding(({ notices }) => {
    const names = notices.filter(({ kind }) => kind === "friend_request").map(({ by = "" }) => by);
    if (names.join() !== known) follower(names);
    known = names.join();
  });
}
