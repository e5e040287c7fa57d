/**
 * A game's history, unpacked into its moments.
 * @import { GameEvent, View } from "../types.js"
 */

import { request } from "../api.js";
import { mergePatch } from "../net/merge-patch.js";

/**
 * `events` led to the moment, and `actions` counts the record's actions up to it.
 * @typedef {{view: View, events: GameEvent[], actions: number}} Moment
 * @typedef {Moment & {steps: {patch: object, events: GameEvent[], actions: number}[]}} GameHistory
 */

/**
 * @param {GameHistory} history
 * @returns {Moment[]}
 */
export function momentsOf({ steps, ...first }) {
  let { view } = first;
  const later = steps.map(({ patch, events, actions }) => {
    view = mergePatch(view, patch);
    return { view, events, actions };
  });
  return [first, ...later];
}

/**
 * @param {string} gameId
 * @param {string} [token]
 */
export async function fetchMoments(gameId, token) {
  return momentsOf(await request("GET", `api/games/${gameId}/history`, { token }));
}
