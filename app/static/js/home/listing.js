/**
 * Where this browser's games come from: its player, and the tokens that it keeps beside.
 * @import { MyGame, MyGames } from "../net/wire.js"
 */

import { request, viewAs } from "../api.js";
import { lacksPlayer, mayHavePlayer } from "../player/me.js";
import { followRematch } from "../seating/rematch.js";
import { allSeats, everSeated, forgetSeat, seatFor, tokenFor } from "../seats.js";

/**
 * `stored`: held by token. `shared`: at one device. `flagAt`: when the running clock ends, by `Date.now()`.
 * @typedef {MyGame & {stored?: boolean, shared?: boolean, flagAt?: number}} Listed
 */

const IDS_PER_REQUEST = 100;

/**
 * @param {Record<string, string>} parameters
 * @returns {Promise<{games: Listed[], next?: string}>}
 */
export async function fetchOwn(parameters) {
  if (!mayHavePlayer()) return { games: [] };
  /** @type {MyGames | undefined} */
  const page = await request("GET", `api/me/games?${new URLSearchParams(parameters)}`).catch((error) =>
    lacksPlayer(error) ? undefined : Promise.reject(error),
  );
  if (!page) return { games: [] };
  const ahead = Date.now() + (page.hold ?? 0) - page.play_time;
  const games = page.games.map((game) => {
    const { running, since = 0 } = game.clock ?? {};
    return running && game.clock ? { ...game, flagAt: ahead + since + game.clock[running] } : game;
  });
  return { games, next: page.next };
}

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
 * A rematch may have begun while this browser was closed.
 * @param {Listed[]} games
 * @returns {Promise<boolean>} whether a new seat was found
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

/** @param {Listed[]} own the player's, which are left out */
export async function fetchStored(own) {
  const others = async () => (await summaries()).filter(({ id }) => !own.some((game) => game.id === id));
  let games = await others();
  while (await followRematches(games)) games = await others();
  return games;
}
