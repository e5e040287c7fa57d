/**
 * Plays a line out on the replay's own table, and then returns to the moment from which it started.
 * @import { Game } from "../analysis/lines.js"
 * @import { Replay } from "../replay/panel.js"
 * @import { GameEvent, Update } from "../types.js"
 */

import { fetchLine, viewOf } from "../analysis/lines.js";

const STEP_MS = 900;
const END_MS = 2200;
/** These actions only lead from one thing that matters to the next. */
const QUIET = /^(save|roll|draw|pass|die:|card:)/;

/**
 * @param {Replay & {game: Game}} replay
 * @param {{at: number, actions: string[]}} line It follows so many of the game's actions.
 * @param {AbortSignal} signal Ends the playing at once. Whoever aborts it returns the table to the replay.
 */
export async function playOut({ table, cursor, game }, { at, actions }, signal) {
  const before = game.actions.slice(0, at);
  // A line's first action is what the moment is about, even if it is a quiet one.
  const ends = [...actions.keys()].filter((index) => index === 0 || !QUIET.test(actions[index]));
  const lines = await Promise.all(
    ends.map((index) => fetchLine(game, [...before, ...actions.slice(0, index + 1)], { since: at + index })),
  );
  /** @param {number} ms */
  const goesOnAfter = (ms) => new Promise((resolve) => setTimeout(() => resolve(!signal.aborted), ms));
  if (signal.aborted) return;

  const first = cursor.everything();
  let count = first.events.length;
  /** @type {(update: Update) => void} */
  let listener = () => {};
  table.lookAt({
    subscribe(added) {
      listener = added;
      added(first);
    },
  });
  for (const line of lines) {
    if (!(await goesOnAfter(line === lines[0] ? STEP_MS / 3 : STEP_MS))) return;
    const view = {
      ...viewOf(game, line),
      you: game.you,
      legal: undefined,
      hints: undefined,
      clock: first.view.clock,
    };
    const events = line.events
      .filter(({ type }) => type !== "turn")
      .map((event) => ({ ...event, n: ++count }));
    listener({ view, events: /** @type {GameEvent[]} */ (events) });
  }
  await goesOnAfter(END_MS);
}
