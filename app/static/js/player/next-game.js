/**
 * The next of the player's other games that waits for their decision.
 * @import { MyGames } from "../net/wire.js"
 * @import { Live } from "../types.js"
 */

import { request } from "../api.js";
import { follow } from "../net/live.js";

/**
 * The computer can wait, so its games are left out.
 * @param {string} gameId the one at the table
 */
async function otherGames(gameId) {
  /** @type {MyGames} */
  const { games } = await request("GET", "api/me/games?limit=1");
  return games.filter(
    ({ id, status, players }) =>
      id !== gameId && status !== "over" && !players.white?.computer && !players.black?.computer,
  );
}

/**
 * A player with only this game needs no second socket.
 * @param {string} gameId
 * @param {(next: Live["next"]) => void} changed
 */
export async function watchNextGame(gameId, changed) {
  if ((await otherGames(gameId)).length === 0) return;
  let asked = 0;
  follow("me", async () => {
    const turn = ++asked;
    const games = await otherGames(gameId).catch(() => []);
    const waiting = games.filter((game) => game.waiting && game.you);
    if (turn === asked) changed(waiting[0] && { id: waiting[0].id, count: waiting.length });
  });
}
