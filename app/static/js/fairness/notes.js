/**
 * Remembers each game's commitment and entropy as this browser saw them before the dice were used.
 * @import { Color } from "../types.js"
 */

import { randomId } from "../net/api.js";
import { otherColor } from "../storage/seats.js";
import { load, remove, store } from "../storage/storage.js";

/** @typedef {{commitment?: string, entropy: {white?: string, black?: string}}} Fairness */

/**
 * @param {string} gameId
 * @returns {Fairness | undefined}
 */
export function rememberedFairness(gameId) {
  return load(`dice:${gameId}`);
}

/**
 * Notes a game's commitment and entropy. Earlier notes win, so that the server cannot replace them.
 * @param {string} gameId
 * @param {Partial<Fairness> & {seed?: string}} fairness
 */
export function rememberFairness(gameId, { commitment, entropy, seed }) {
  // A commitment that is first seen together with the seed proves nothing.
  if (seed) return;
  const noted = rememberedFairness(gameId);
  store(`dice:${gameId}`, {
    commitment: noted?.commitment ?? commitment,
    entropy: { ...entropy, ...noted?.entropy },
  });
}

/** Returns what this browser noted when it offered or accepted a rematch of the game. */
export function rematchNotes(/** @type {string} */ gameId) {
  return rememberedFairness(`after:${gameId}`);
}

/** @param {string} gameId */
export function forgetRematchNotes(gameId) {
  remove(`dice:after:${gameId}`);
}

/**
 * Returns the player's entropy for a rematch, which is made only once the commitment is known.
 * @param {string} gameId
 * @param {Color} color The player had this colour in the finished game.
 * @param {string} commitment
 */
export function rematchEntropy(gameId, color, commitment) {
  // After a deleted rematch there is a new commitment, and the server knows the old entropy.
  if (rematchNotes(gameId)?.commitment !== commitment) forgetRematchNotes(gameId);
  const next = otherColor(color);
  rememberFairness(`after:${gameId}`, { commitment, entropy: { [next]: randomId() } });
  return rematchNotes(gameId)?.entropy[next] ?? "";
}
