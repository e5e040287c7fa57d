/**
 * Creating and joining games. A token is saved before it is sent, so that a lost answer can be asked for
 * again; entropy is made only after the commitment is known, so that the server cannot suit its seed to it.
 */

import { ApiError, randomId, request, viewAs } from "../api.js";
import { toast } from "../dialog.js";
import { rememberFairness } from "../fairness/notes.js";
import { t } from "../i18n.js";
import { otherColor, takeSeat } from "../seats.js";
import { load, remove, store } from "../storage.js";

/** @typedef {import("../seats.js").Color} Color */

const ATTEMPT_LIFETIME_MS = 3600_000;

/**
 * Forgets the attempt under `key` if it was refused for certain.
 * @param {string} key
 * @param {string} path
 * @param {object} body
 */
async function send(key, path, body) {
  try {
    return await request("POST", path, { body });
  } catch (error) {
    // A rate limit says nothing of an earlier try whose answer was lost.
    if (error instanceof ApiError && !error.outcomeUnknown && error.status !== 429) remove(key);
    throw error;
  }
}

/** @param {{name?: string, color?: string, options?: object, clock?: object, position?: object, computer?: number}} settings */
export async function createGame(settings) {
  const wish = JSON.stringify(settings);
  let attempt = load("creating");
  if (attempt?.wish !== wish || Date.now() - attempt.at > ATTEMPT_LIFETIME_MS) {
    const { commitment } = await request("POST", "api/seeds");
    attempt = { wish, at: Date.now(), secrets: { token: randomId(), commitment, entropy: randomId() } };
    store("creating", attempt);
  }
  const { token, commitment, entropy } = attempt.secrets;
  const created = await send("creating", "api/games", { ...settings, ...attempt.secrets });
  const { id, color } = created;
  rememberFairness(id, { commitment, entropy: { [color]: entropy } });
  const seat = takeSeat(id, color, token);
  remove("creating");
  if (created.settings_differ) throw new ApiError(409, { code: "settings_differ" });
  return seat;
}

/**
 * @param {string} id
 * @param {{color: Color, token: string, entropy: string}} attempt
 */
function joined(id, { color, token, entropy }) {
  // Noted only now: the loser of a race for the seat gave no entropy to this game.
  rememberFairness(id, { entropy: { [color]: entropy } });
  const seat = takeSeat(id, color, token);
  remove(`joining:${id}`);
  return seat;
}

/**
 * @param {string} id
 * @param {Color} color the free seat
 * @param {string} name
 */
export async function joinGame(id, color, name) {
  const key = `joining:${id}`;
  const attempt = load(key) ?? { token: randomId(), entropy: randomId(), color };
  store(key, attempt);
  const { token, entropy } = attempt;
  const answer = await send(key, `api/games/${id}/join`, { name, token, entropy });
  if (answer.settings_differ) toast(t("invitation.earlier_name"));
  return joined(id, attempt);
}

/** Takes the seat if a join whose answer was lost got it. */
export async function finishJoin(/** @type {string} */ id) {
  const attempt = load(`joining:${id}`);
  if (attempt && (await viewAs(id, attempt.token))) joined(id, attempt);
}

/** @param {{options?: object, clock?: object, position?: object}} settings */
export async function createGameForTwo({ options, clock, position }) {
  const { id, color } = await createGame({ color: "white", options, clock, position });
  return joinGame(id, otherColor(color), "");
}
