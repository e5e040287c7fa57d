/**
 * Tracks the server's play time on the browser's monotonic timer, so that the device's date does not matter.
 */

/** A larger difference is real: the server has credited an outage, or the device has slept. */
const JUMP_MS = 2000;
/**
 * Smaller differences are network jitter, and are corrected by at most this share of the time that passes.
 */
const DRIFT = 0.1;

export function createPlayTime() {
  /** @type {number | undefined} */
  let offset;
  let wanted = 0;
  let readAt = 0;
  let heldAt = Number.NEGATIVE_INFINITY;
  let isRough = true;

  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const inPage = document.querySelector("#time")?.textContent;
  // The time in the page serves until the socket is open, unless going back took the page from the cache.
  if (inPage && arrival && arrival.type !== "back_forward") {
    const { play_time, hold = 0 } = JSON.parse(inPage);
    offset = wanted = play_time - hold - (arrival.responseEnd || performance.now());
    if (hold > 0) heldAt = play_time;
  }

  return {
    /**
     * @param {number} playTime
     * @param {number} roundTrip The question and its answer took this long.
     * @param {number} [hold] After a restart, play time stands still for this much longer.
     */
    sync(playTime, roundTrip, hold = 0) {
      const measured = playTime - hold + roundTrip / 2 - performance.now();
      heldAt = hold > 0 ? playTime : Number.NEGATIVE_INFINITY;
      if (isRough || hold > 0 || Math.abs(measured - (offset ?? 0)) > JUMP_MS + roundTrip) offset = measured;
      isRough = false;
      wanted = measured;
    },

    now() {
      if (offset === undefined) return undefined;
      const now = performance.now();
      const most = (now - readAt) * DRIFT;
      offset += Math.max(-most, Math.min(most, wanted - offset));
      readAt = now;
      return Math.max(heldAt, now + offset);
    },
  };
}
