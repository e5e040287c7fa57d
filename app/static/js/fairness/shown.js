/**
 * Notes the rolls and cards that this browser shows during a game, so that the record can be checked later.
 * @import { StartPosition } from "../net/wire.js"
 */

import { load, store } from "../storage/storage.js";
import { rememberedFairness } from "./notes.js";

/**
 * `marks` has one entry for each roll, draw and spent card. `last` numbers the newest event that was noted,
 * and `since` the turn in which this browser first saw the commitment. `out` lists the cards that were out of
 * the deck at the start, because the same seed would draw differently from another deck.
 * @typedef {{marks: string[], last: number, since: number, out?: string}} Shown
 */
/** @typedef {{n: number, type: string, face?: number, card?: number}} ChanceEvent */

/** Stands for events that passed while this browser was away. */
export const GAP = "…";
export const HIDDEN_CARD = "card:?";

/** @param {StartPosition} [position] */
export const outMark = (position) =>
  position && JSON.stringify([position.white.hand, position.black.hand, position.discards]);

/** @param {ChanceEvent} event */
export function markOf({ type, face, card }) {
  if (type === "roll") return `die:${face}`;
  if (type === "draw") return card ? `card:${card}` : HIDDEN_CARD;
  return type === "play" || type === "discard" ? `${type}:${card}` : undefined;
}

/**
 * @param {string} gameId
 * @returns {Shown | undefined}
 */
export function shownOf(gameId) {
  return load(`shown:${gameId}`);
}

/**
 * Notes the events of a snapshot or diff, never overwriting a note. Call it before `rememberFairness`.
 * @param {string} gameId
 * @param {{status: string, turn_number?: number, start?: StartPosition}} view
 * @param {ChanceEvent[]} events
 */
export function noteShown(gameId, view, events) {
  if (view.status !== "playing") return;
  const since = rememberedFairness(gameId)?.commitment ? 1 : (view.turn_number ?? 1);
  const shown = shownOf(gameId) ?? { marks: [], last: 0, since, out: outMark(view.start) };
  for (const event of events) {
    if (event.n <= shown.last) continue;
    if (event.n > shown.last + 1) shown.marks.push(GAP);
    const mark = markOf(event);
    if (mark) shown.marks.push(mark);
    shown.last = event.n;
  }
  store(`shown:${gameId}`, shown);
}
