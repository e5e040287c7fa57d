/**
 * Shows a line of actions on the real table, with a coach's box above it. The guided game, the puzzles and
 * the retrying of mistakes all use this.
 * @import { Source, Update } from "../types.js"
 * @typedef {Pick<Update, "view" | "events">} Frame
 */

import { mountTable } from "../table/table.js";

/**
 * @param {HTMLElement} root Its content is replaced when the first frame is shown.
 * @param {HTMLElement} box The coach's words stand in this element.
 * @param {Pick<Source, "act" | "undo">} input The learner's input goes to these functions.
 */
export function createCoachedTable(root, box, input) {
  /** @type {ReturnType<typeof mountTable>} */
  let table;
  /** @type {(update: Update) => void} */
  let listener;
  // The table drops a half-made choice when the version changes, so no two views may share one.
  let version = 0;

  /**
   * @param {Frame} frame
   * @param {{reset: boolean}} how With `reset`, the events replace the log and are not announced.
   */
  function show({ view, events }, { reset }) {
    const update = { view: { ...view, version: ++version }, events, reset };
    if (table) return listener(update);
    /** @type {Source["subscribe"]} */
    const subscribe = (added) => {
      listener = added;
      added(update);
    };
    table = mountTable(root, { ...input, subscribe }, { coach: true });
    table.slots.coach.append(box);
  }

  return { show, table: () => table };
}
