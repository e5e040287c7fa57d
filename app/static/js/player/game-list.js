/**
 * Keeps the page's one list of its player's games, which My games, the calls and the next-game button share.
 * @import { MyGame, MyGames, TournamentCall } from "../net/wire.js"
 */

import { request } from "../net/api.js";
import { follow } from "../net/live.js";
import { lacksPlayer, mayHavePlayer, playerEvents } from "./me.js";

/**
 * A game is `stored` if this browser holds it by token, and `shared` if two play it at this device.
 * Its running clock ends when `Date.now()` reaches `flagAt`.
 * @typedef {MyGame & {stored?: boolean, shared?: boolean, flagAt?: number}} Listed
 */

const POLL_MS = 3000;
export const openGameId = document.querySelector("main")?.dataset.gameId;
/** @type {Set<{changed: (games: Listed[]) => void, failed?: () => void}>} */
const watchers = new Set();
/** @type {Listed[] | undefined} */
let latest;
/** @type {TournamentCall[]} */
let latestNews = [];
let [finishedCount, asked, nextPoll, isFollowing] = [1, 0, 0, false];

/** Returns the player's colour, which in a challenge is that of the free seat. */
export const colorOf = (/** @type {MyGame} */ { you, players }) => you ?? (players.white ? "black" : "white");

/** @type {(a: MyGame, b: MyGame) => number} */
export const newestFirst = (a, b) => (b.ended_at ?? b.updated_at) - (a.ended_at ?? a.updated_at);

/**
 * Fetches one page of the player's games. A browser without a player gets an empty page.
 * @param {Record<string, string>} query
 * @returns {Promise<{games: Listed[], next?: string, tournaments?: TournamentCall[]}>}
 */
export async function fetchGames(query) {
  if (!mayHavePlayer()) return { games: [] };
  /** @type {MyGames | undefined} */
  const page = await request("GET", `api/me/games?${new URLSearchParams(query)}`).catch((error) =>
    lacksPlayer(error) ? undefined : Promise.reject(error),
  );
  if (!page) return { games: [] };
  const ahead = Date.now() + (page.hold ?? 0) - page.play_time;
  const games = page.games.map((game) => {
    const { running, since = 0 } = game.clock ?? {};
    return running && game.clock ? { ...game, flagAt: ahead + since + game.clock[running] } : game;
  });
  return { games, next: page.next, tournaments: page.tournaments };
}

/**
 * Fetches the list and tells the watchers. It polls after a failure, and while a game waits at a table that
 * is open elsewhere, because the topic `me` does not tell when a table is left.
 * @param {string} [knownTables] A poll that finds these tables still open tells nobody.
 */
async function load(knownTables) {
  const turn = ++asked;
  clearTimeout(nextPoll);
  const page = await fetchGames({ limit: String(finishedCount) }).catch(() => undefined);
  if (turn !== asked) return;
  if (!page) {
    nextPoll = setTimeout(refreshGames, POLL_MS);
    for (const { failed } of watchers) failed?.();
    return;
  }
  const tables = page.games.flatMap(({ id, at_table }) => (at_table && id !== openGameId ? id : [])).join();
  if (tables) nextPoll = setTimeout(load, POLL_MS, tables);
  if (tables === knownTables) return;
  latest = page.games;
  latestNews = page.tournaments ?? [];
  for (const { changed } of watchers) changed(latest);
}

/** Returns the news of the player's tournaments, which comes with the list. */
export const tournamentNews = () => latestNews;

export const refreshGames = () => load();

/**
 * Calls `changed` with the list once it is known, and whenever it has been fetched again.
 * @param {(games: Listed[]) => void} changed
 * @param {() => void} [failed]
 */
export function watchGames(changed, failed) {
  watchers.add({ changed, failed });
  if (latest) changed(latest);
}

/**
 * Keeps the list up to date from when the browser has a player. The socket that this opens also keeps the
 * player's invitations in the lobby.
 * @param {number} [finished] The list includes at least this many finished games, if there are so many.
 */
export function followGames(finished = 1) {
  finishedCount = Math.max(finishedCount, finished);
  if (isFollowing) return;
  if (!mayHavePlayer()) return playerEvents.addEventListener("change", () => followGames(), { once: true });
  isFollowing = true;
  follow("me", refreshGames);
  addEventListener("pageshow", ({ persisted }) => persisted && refreshGames());
}
