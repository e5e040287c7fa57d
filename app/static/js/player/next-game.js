/** The next of the player's other games that waits for their decision. */

import { request } from "../api.js";
import { follow } from "../net/live.js";

/**
 * The computer can wait, so its games are left out.
 * @param {string} gameId the one at the table
 * @param {(next: {id: string, count: number} | undefined) => void} changed
 */
export function watchNextGame(gameId, changed) {
  let asked = 0;
  follow("me", async () => {
    const turn = ++asked;
    /** @type {import("../net/wire.js").MyGames | undefined} */
    const answer = await request("GET", "api/me/games?limit=1", { retries: 0 }).catch(() => undefined);
    if (!answer || turn !== asked) return;
    const waiting = answer.games.filter(
      ({ id, status, waiting, players }) =>
        id !== gameId &&
        waiting &&
        status === "playing" &&
        !players.white?.computer &&
        !players.black?.computer,
    );
    changed(waiting[0] && { id: waiting[0].id, count: waiting.length });
  });
}
