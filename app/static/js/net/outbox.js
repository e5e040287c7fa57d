/**
 * Keeps the frames that the server has not answered yet. They are stored before they are sent and keep their
 * id, so that after any loss or reload they can be sent again and still count once.
 * @import { Color, Refusal } from "../types.js"
 */

import { keysStarting, load, remove, store } from "../storage/storage.js";

const RESEND_AFTER_MS = 3000;

/**
 * @typedef {{type: string, id: string, version?: number, actions?: string[], steps?: number, think_ms?:
 * number, text?: string}} Frame
 * @typedef {{seat: Color, frame: Frame, order: number, after?: string}} Entry
 *   `after` is the id of a frame that must succeed first.
 * @typedef {Entry & {sentAt?: number, answered: Promise<void>, settle: (refusal?: Refusal) => void}} Waiting
 */

/**
 * @param {string} gameId
 * @param {(frame: Frame) => void} send
 */
export function createOutbox(gameId, send) {
  const prefix = `outbox:${gameId}:`;
  /** @type {Map<string, Waiting>} */
  const waiting = new Map();

  /** @param {Entry} entry */
  function track(entry) {
    /** @type {Waiting["settle"]} */
    let settle = () => {};
    /** @type {Promise<void>} */
    const answered = new Promise((resolve, reject) => {
      settle = (refusal) => (refusal ? reject(refusal) : resolve());
    });
    waiting.set(entry.frame.id, { ...entry, answered, settle });
    return answered;
  }

  /**
   * Settles a frame. A refusal also holds for the frames that were to follow it, unless it is temporary: the
   * frame then stays, to be sent again.
   * @param {string} id
   * @param {Refusal} [refusal]
   */
  function answer(id, refusal) {
    const entry = waiting.get(id);
    if (!entry || refusal?.code === "unavailable" || refusal?.code === "rate_limited") return;
    waiting.delete(id);
    remove(prefix + id);
    entry.settle(refusal);
    for (const { frame, after } of refusal ? [...waiting.values()] : [])
      if (after === id) answer(frame.id, refusal);
  }

  const stored = keysStarting(prefix)
    .map(load)
    .filter((entry) => entry?.frame?.id);
  // A frame from before the reload may have no listener for its refusal.
  for (const entry of stored.sort((a, b) => a.order - b.order)) track(entry).catch(() => {});

  return {
    waiting: () => [...waiting.values()],

    /**
     * @param {Color} seat
     * @param {Frame} frame
     * @param {string} [after]
     */
    add(seat, frame, after) {
      const order = Math.max(Date.now(), ...[...waiting.values()].map((entry) => (entry.order ?? 0) + 1));
      store(prefix + frame.id, { seat, frame, order, after });
      return track({ seat, frame, order, after });
    },

    /**
     * Sends the seat's frames that are new or overdue, or all of them on a fresh socket. Chat messages go one
     * at a time, to keep their order.
     * @param {Color | undefined} seat
     * @param {boolean} [fresh]
     */
    flush(seat, fresh) {
      const now = performance.now();
      const nextMessage = [...waiting.values()].find(
        (entry) => entry.seat === seat && entry.frame.type === "chat",
      );
      for (const entry of waiting.values()) {
        if (entry.frame.type === "chat" && entry !== nextMessage) continue;
        if (entry.after && waiting.has(entry.after)) continue;
        const due = fresh || entry.sentAt === undefined || now - entry.sentAt > RESEND_AFTER_MS;
        if (entry.seat !== seat || !due) continue;
        entry.sentAt = now;
        send(entry.frame);
      }
    },

    answer,
  };
}
