/**
 * Creates and joins games. A token is saved before it is sent, so that a lost answer can be asked for
 * again; entropy is made only after the commitment is known, so that the server cannot suit its seed to it.
 */

import { rememberFairness } from "../fairness/notes.js";
import { ApiError, randomId, request, viewAs } from "../net/api.js";
import { holdCalls } from "../player/call.js";
import { ensurePlayer } from "../player/me.js";
import { forgetSeat, otherColor, takeSeat } from "../storage/seats.js";
import { load, remove, store } from "../storage/storage.js";

/** @typedef {import("../types.js").Color} Color */

const ATTEMPT_LIFETIME_MS = 3600_000;

/**
 * Sends an attempt, and forgets its stored copy under `key` if it was refused for certain.
 * @param {string} key
 * @param {string} path
 * @param {{token: string} & Record<string, unknown>} body
 * @param {boolean} byToken The request then shows the token, which outranks the player's cookie.
 */
async function send(key, path, body, byToken) {
  try {
    return await request("POST", path, { body, token: byToken ? body.token : null });
  } catch (error) {
    // A rate limit says nothing of an earlier try whose answer was lost.
    if (error instanceof ApiError && !error.outcomeUnknown && error.status !== 429) remove(key);
    throw error;
  }
}

/**
 * Returns the seat, and stores it if the answer has a token, as it does when no cookie was sent.
 * @param {{id: string, color: Color, token?: string}} answer
 * @returns {import("../storage/seats.js").Seat}
 */
const seatOf = ({ id, color, token }) => (token ? takeSeat(id, color, token) : { id, color });

/**
 * @param {{name?: string} & Record<string, unknown>} settings They are the body of `POST /api/games`.
 * @param {boolean} [byToken] The seat is then held by token, and not by the player.
 * @param {string} [path] `api/lobby/match` may answer with an existing invitation.
 * @returns {Promise<import("../storage/seats.js").Seat>}
 */
export function createGame(settings, byToken = false, path = "api/games") {
  // Whoever creates a game goes there next.
  holdCalls(true);
  return create(settings, byToken, path).catch((error) => {
    holdCalls(false);
    throw error;
  });
}

/** @type {(...given: Required<Parameters<typeof createGame>>) => ReturnType<typeof createGame>} */
async function create(settings, byToken, path) {
  const wish = JSON.stringify([path, { ...settings, name: byToken && settings.name }]);
  let attempt = load("creating");
  const isNew = attempt?.wish !== wish || Date.now() - attempt.at > ATTEMPT_LIFETIME_MS;
  const [seed, player] = await Promise.all([
    isNew && request("POST", "api/seeds"),
    byToken ? undefined : ensurePlayer(settings.name),
  ]);
  if (seed) {
    const { commitment } = seed;
    attempt = { wish, at: Date.now(), secrets: { token: randomId(), commitment, entropy: randomId() } };
    store("creating", attempt);
  }
  const { commitment, entropy } = attempt.secrets;
  const created = await send(
    "creating",
    path,
    { ...settings, name: byToken ? settings.name : player?.name, ...attempt.secrets },
    byToken,
  );
  const { id, color } = created;
  // The answer may be an invitation or a challenge that was there already.
  if (created.commitment !== commitment) {
    remove("creating");
    if (!created.join) return seatOf(created);
    rememberFairness(id, { commitment: created.commitment });
    return joinGame(id, color, settings.name);
  }
  rememberFairness(id, { commitment, entropy: { [color]: entropy } });
  const seat = seatOf(created);
  remove("creating");
  return seat;
}

/**
 * @param {string} id
 * @param {{color: Color, token?: string, entropy?: string}} attempt
 */
function joined(id, { color, token, entropy }) {
  // The entropy is noted only now, because the loser of a race for the seat gave no entropy to this game.
  if (entropy) rememberFairness(id, { entropy: { [color]: entropy } });
  const seat = seatOf({ id, color, token });
  remove(`joining:${id}`);
  return seat;
}

/**
 * @param {string} id
 * @param {Color} color
 * @param {string} [name]
 * @param {boolean} [byToken]
 */
export async function joinGame(id, color, name, byToken = false) {
  const player = byToken ? undefined : await ensurePlayer(name);
  const key = `joining:${id}`;
  const attempt = load(key) ?? { token: randomId(), entropy: randomId(), color };
  store(key, attempt);
  const { token, entropy } = attempt;
  const answer = await send(
    key,
    `api/games/${id}/join`,
    { name: byToken ? name : player?.name, token, entropy },
    byToken,
  );
  // Another device of this player may have come first, with its own entropy.
  return joined(id, {
    ...attempt,
    entropy: answer.entropy === entropy ? entropy : undefined,
    token: answer.token,
  });
}

/** Takes the seat if a join whose answer was lost got it. */
export async function finishJoin(/** @type {string} */ id) {
  const attempt = load(`joining:${id}`);
  if (!attempt) return;
  if ((await viewAs(id))?.you === attempt.color) joined(id, { ...attempt, token: undefined });
  else if (await viewAs(id, attempt.token)) joined(id, attempt);
}

/**
 * @param {{name?: string, options?: object, clock?: object, position?: object}} settings The name is White's.
 * @param {string} [blackName]
 */
export async function createGameForTwo({ name, options, clock, position }, blackName = "") {
  const { id, color, token } = await createGame({ name, color: "white", options, clock, position }, true);
  try {
    return await joinGame(id, otherColor(color), blackName, true);
  } catch (error) {
    // Half a game is of no use. If the server cannot be told, it keeps an invitation that nobody has a link to.
    forgetSeat(id);
    remove(`joining:${id}`);
    holdCalls(false);
    await request("POST", `api/games/${id}/abort`, { token, body: {}, retries: 0 }).catch(() => {});
    throw error;
  }
}
