/** @import { GameEvent } from "../../types.js" */

import { t } from "../../i18n.js";

/** Chat and notices stay in the log when the actions around them are undone. */
const NEVER_UNDONE = /^(chat|draw_|hint|rematch|revealed|seat_|idle_|undo)/;

/**
 * Leaves out a gain that the roll or card before it has already named in full.
 * @param {GameEvent[]} events
 */
export const withoutRepeatedGains = (events) =>
  events.filter(({ type, change }, index) => {
    if (type !== "money") return true;
    const { type: cause, face, card } = events[index - 1] ?? {};
    const said = cause === "roll" ? t(`die.${face}.name`) : cause === "play" ? t(`card.${card}.effect`) : "";
    return change !== Number(said.match(/\+\d+/));
  });

/**
 * Appends `incoming` to the history, dropping undone events and blanking removed messages.
 * @param {GameEvent[]} standing
 * @param {GameEvent[]} incoming
 */
export function extendHistory(standing, incoming) {
  let events = incoming.length > 0 ? [...standing] : standing;
  for (const event of withoutRepeatedGains(incoming)) {
    if (event.type === "undo")
      events = events.filter(({ n, type }) => n < event.first || NEVER_UNDONE.test(type));
    if (event.type === "chat_removed") {
      events = events.map((old) =>
        old.type === "chat" && old.n === event.message ? { ...old, text: undefined, removed: true } : old,
      );
    }
    events.push(event);
  }
  return events;
}

/**
 * Returns the events of the previous turn, and those of this turn so far.
 * @param {GameEvent[]} events
 */
function lastTwoTurns(events) {
  const startBefore = (/** @type {number} */ end) =>
    Math.max(
      0,
      events.findLastIndex(({ type }, index) => index < end && type === "turn"),
    );
  const current = startBefore(events.length);
  return [events.slice(startBefore(current), current), events.slice(current)];
}

/**
 * Returns the events for the recap. A player sees all since their last roll or card, until they act in their
 * next turn. Anyone else sees the last two turns.
 * @param {GameEvent[]} events
 * @param {string | undefined} you
 */
export function recentEvents(events, you) {
  const [before, current] = lastTwoTurns(events);
  if (!you) return [...before, ...current];
  const ownTurn = current[0]?.by === you;
  if (ownTurn && current.slice(1).some(({ type, by }) => by === you && !NEVER_UNDONE.test(type)))
    return current;
  const end = events.length - current.length - (ownTurn ? before.length : 0);
  const ownLast = lastTwoTurns(events.slice(0, end))[1];
  const gamble = ownLast.findIndex(
    ({ type, decision }) => /^(roll|draw|play)$/.test(type) || decision === "gamble",
  );
  return events.slice(end - ownLast.length + Math.max(0, gamble));
}

/**
 * Returns what moved first in the previous turn. If anything was captured, it was then.
 * @param {GameEvent[]} events
 */
export const previousMove = (events) => lastTwoTurns(events)[0].find(onBoard);

/**
 * Returns the squares and arrows of this turn, or of the previous one if nothing has moved yet.
 * @param {GameEvent[]} events
 * @param {boolean} [both] Returns those of both turns.
 */
export function lastTurnMarks(events, both) {
  const [before, current] = lastTwoTurns(events).map((turn) => turn.filter(onBoard));
  const lastTurn = both || current.length === 0 ? [...before, ...current] : current;
  /** @param {GameEvent} event */
  const ends = ({ type, from, to, at }) =>
    [from, to, at].filter(Boolean).map((spot) => (type === "traitor_step" ? `T${spot}` : `${spot}`));
  const spots = lastTurn.map(ends);
  return {
    squares: [...new Set(spots.flat())].filter((spot) => spot.length === 2),
    arrows: spots.filter(({ length }) => length === 2),
  };
}

/** @param {GameEvent} event */
export const onBoard = ({ type }) => /^(move|shift|drop|traitor_\w+|promote|withdraw)$/.test(type);
