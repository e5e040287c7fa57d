/**
 * Frames that the server has not answered yet. They are stored before they are sent and keep their id,
 * so that after any loss or reload they can be sent again and still count once.
 * @import { Color, Refusal } from "../types.js"
 */

import { keysStarting, load, remove, store } from "../storage.js";

const RESEND_AFTER_MS = 3000;

/**
 * @typedef {{type: string, id: string, version?: number, action?: string, think_ms?: number, text?: string}} Frame
 * @typedef {{seat: Color, frame: Frame}} Letter
 * @typedef {Letter & {sentAt?: number, answered: Promise<void>, settle: (refusal?: Refusal) => void}} Waiting
 */

/**
 * @param {string} gameId
 * @param {(frame: Frame) => void} send
 */
export function createOutbox(gameId, send) {
  const prefix = `outbox:${gameId}:`;
  /** @type {Map<string, Waiting>} */
  const waiting = new Map();

  /** @param {Letter} letter */
  function hold(letter) {
    /** @type {Waiting["settle"]} */
    let settle = () => {};
    /** @type {Promise<void>} */
    const answered = new Promise((resolve, reject) => {
      settle = (refusal) => (refusal ? reject(refusal) : resolve());
    });
    waiting.set(letter.frame.id, { ...letter, answered, settle });
    return answered;
  }

  // Nobody may be left to hear the refusal of a frame from before the reload.
  for (const letter of keysStarting(prefix).map(load)) if (letter?.frame?.id) hold(letter).catch(() => {});

  return {
    waiting: () => [...waiting.values()],

    /** @param {Letter} letter */
    add(letter) {
      store(prefix + letter.frame.id, letter);
      return hold(letter);
    },

    /**
     * Sends what is new or overdue; on a fresh socket, everything.
     * @param {Color | undefined} seat
     * @param {boolean} [fresh]
     */
    flush(seat, fresh) {
      const now = performance.now();
      for (const letter of waiting.values()) {
        const due = fresh || letter.sentAt === undefined || now - letter.sentAt > RESEND_AFTER_MS;
        if (letter.seat !== seat || !due) continue;
        letter.sentAt = now;
        send(letter.frame);
      }
    },

    /**
     * @param {string} id
     * @param {Refusal} [refusal]
     */
    answer(id, refusal) {
      const letter = waiting.get(id);
      if (!letter) return;
      // A move waits for the server. Chat that is refused for its rate goes back to its writer.
      if (
        refusal?.code === "unavailable" ||
        (refusal?.code === "rate_limited" && letter.frame.type !== "chat")
      )
        return;
      waiting.delete(id);
      remove(prefix + id);
      letter.settle(refusal);
    },
  };
}
