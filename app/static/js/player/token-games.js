/**
 * Lists the games that this browser holds by token. The server does not know them as the player's.
 * @import { Listed } from "./game-list.js"
 */

import { request, viewAs } from "../net/api.js";
import { followRematch } from "../seating/rematch.js";
import { allSeats, everSeated, forgetSeat, seatFor, tokenFor } from "../storage/seats.js";

const IDS_PER_REQUEST = 100;

/** @returns {Promise<Listed[]>} */
async function summaries() {
  const ids = allSeats().map((seat) => seat.id);
  const games = [];
  while (ids.length > 0) {
    const answer = await request("GET", `api/games?ids=${ids.splice(0, IDS_PER_REQUEST)}`);
    for (const game of answer.games) {
      const seat = seatFor(game.id);
      const waiting = Boolean(seat && game.actor && tokenFor(seat, game.actor));
      if (seat)
        games.push({ ...game, you: seat.color, waiting, stored: true, shared: Boolean(seat.otherToken) });
    }
  }
  return games;
}

/**
 * Carries seats over to rematches that began while this browser was closed. Returns whether it found any.
 * @param {Listed[]} games
 */
async function followRematches(games) {
  let found = false;
  for (const { rematch_id: id } of games) {
    if (!id || everSeated(id)) continue;
    const view = await viewAs(id).catch(() => null);
    if (view === undefined) forgetSeat(id);
    else if (view && (await followRematch(view))) found = true;
  }
  return found;
}

/**
 * Returns the player's games, followed by those held by token that are not among them.
 * @param {Listed[]} own
 */
export async function withTokenGames(own) {
  const others = async () => (await summaries()).filter(({ id }) => !own.some((game) => game.id === id));
  let games = await others();
  while (await followRematches(games)) games = await others();
  return [...own, ...games];
}
