/**
 * Tracks which moment of a replay is shown. The table subscribes to the cursor as its Source.
 * @import { Update } from "../types.js"
 * @import { Moment } from "./moments.js"
 * @typedef {ReturnType<typeof createCursor>} Cursor
 */

/** @param {Moment[]} moments */
export function createCursor(moments) {
  const last = moments.length - 1;
  const events = moments.flatMap((moment) => moment.events);
  let total = 0;
  const eventCounts = moments.map((moment) => {
    total += moment.events.length;
    return total;
  });
  const turnStarts = [...moments.keys()].filter(
    (at) => moments[at].view.turn_number !== moments[at - 1]?.view.turn_number,
  );
  /** @type {Set<(update: Update) => void>} */
  const listeners = new Set();
  let index = last;

  const everything = () => ({
    view: moments[index].view,
    events: events.slice(0, eventCounts[index]),
    reset: true,
  });

  /** @param {number} wanted */
  function goTo(wanted) {
    const from = index;
    index = Math.max(0, Math.min(last, wanted));
    if (index === from) return;
    // Only a single step forward is announced as it was in the game.
    const update = index === from + 1 ? moments[index] : everything();
    for (const listener of listeners) listener(update);
  }

  return {
    moments,
    last,
    goTo,
    everything,
    index: () => index,
    previousTurn: () => goTo(turnStarts.findLast((start) => start < index) ?? 0),
    nextTurn: () => goTo(turnStarts.find((start) => start > index) ?? last),
    /** @param {number} turn */
    goToTurn: (turn) => goTo(turnStarts.find((start) => moments[start].view.turn_number >= turn) ?? last),
    /** @param {number} n */
    goToEvent: (n) => goTo(eventCounts.findIndex((count) => count >= n)),

    /** @param {(update: Update) => void} listener */
    subscribe(listener) {
      listeners.add(listener);
      listener(everything());
      return () => void listeners.delete(listener);
    },
  };
}
