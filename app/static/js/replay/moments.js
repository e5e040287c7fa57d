/**
 * Unpacks a game's history into moments: the views that a replay steps through.
 * @import { ClockView } from "../net/wire.js"
 * @import { GameEvent, View } from "../types.js"
 */

import { request } from "../net/api.js";
import { mergePatch } from "../net/merge-patch.js";
import { withoutDrawnCards, withoutHands } from "../table/state/secrets.js";

/**
 * `events` led to the moment, and `actions` counts the record's actions so far.
 * @typedef {{view: View, events: GameEvent[], actions: number}} Moment
 * @typedef {Moment & {clock?: ClockView, steps: {patch: object, events: GameEvent[], actions: number, clock?: ClockView}[]}} GameHistory
 */

/**
 * @param {GameHistory} history
 * @returns {Moment[]}
 */
export function momentsOf({ steps, clock, ...first }) {
  let { view } = first;
  const later = steps.map(({ patch, events, actions, clock }) => {
    view = mergePatch(view, patch);
    return { view: { ...view, clock }, events, actions };
  });
  return [{ ...first, view: { ...first.view, clock } }, ...later];
}

/**
 * @param {string} gameId
 * @param {boolean} [veiled] Leaves out the viewer's own cards too.
 * @returns {Promise<Moment[]>}
 */
export async function fetchMoments(gameId, veiled) {
  const moments = momentsOf(await request("GET", `api/games/${gameId}/history?clocks=true`));
  if (!veiled) return moments;
  return moments.map((each) => ({
    ...each,
    view: withoutHands(each.view),
    events: withoutDrawnCards(each.events),
  }));
}
