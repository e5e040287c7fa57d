/**
 * What this browser noted of each game's commitment and entropy before the dice were used.
 * @import { Color } from "../seats.js"
 */

import { randomId } from "../api.js";
import { otherColor } from "../seats.js";
import { load, remove, store } from "../storage.js";

/** @typedef {{commitment?: string, entropy: {white?: string, black?: string}}} Fairness */

/**
 * @param {string} gameId
 * @returns {Fairness | undefined}
 */
export function rememberedFairness(gameId) {
  return load(`dice:${gameId}`);
}

/**
 * What was noted first stays, so that the server cannot replace it later.
 * @param {string} gameId
 * @param {Partial<Fairness> & {seed?: string}} fairness
 */
export function rememberFairness(gameId, { commitment, entropy, seed }) {
  // Seen only together with the seed, a commitment proves nothing.
  if (seed) return;
  const noted = rememberedFairness(gameId);
  store(`dice:${gameId}`, {
    commitment: noted?.commitment ?? commitment,
    entropy: { ...entropy, ...noted?.entropy },
  });
}

/** What was noted when this browser offered or accepted a rematch of the game. */
export function rematchNotes(/** @type {string} */ gameId) {
  return rememberedFairness(`after:${gameId}`);
}

/** @param {string} gameId */
export function forgetRematchNotes(gameId) {
  remove(`dice:after:${gameId}`);
}

/**
 * The entropy for the rematch of a game, made only once its commitment is known.
 * @param {string} gameId
 * @param {Color} color the player's colour in the finished game
 * @param {string} commitment
 */
export function rematchEntropy(gameId, color, commitment) {
  // After a deleted rematch there is a new commitment, and the server knows the old entropy.
  if (rematchNotes(gameId)?.commitment !== commitment) forgetRematchNotes(gameId);
  const next = otherColor(color);
  rememberFairness(`after:${gameId}`, { commitment, entropy: { [next]: randomId() } });
  return rematchNotes(gameId)?.entropy[next] ?? "";
}
