/** Runs clocks and countdowns on the server's play time. */

import { timeText } from "../naming.js";
import { createPlayTime } from "../net/play-time.js";
import { el } from "../ui/dom.js";

const TICK_MS = 250;
const playTime = createPlayTime();

/** @param {{play_time: number, hold?: number}} told */
export const syncTime = ({ play_time, hold }) => playTime.sync(play_time, 0, hold);

/** Formats a time without tenths, because this page learns the server's time too rarely to show them. */
export const secondsText = (/** @type {number} */ ms) =>
  timeText(Math.max(0, Math.ceil(ms / 1000)) * 1000).replace(/\.\d$/, "");

/** @param {number} at It is a moment in play time. */
function timeUntil(at) {
  const now = playTime.now();
  return now === undefined ? "…" : secondsText(at - now);
}

/** @param {number} at It is a moment in play time. */
export const countdown = (at) =>
  el("span", { class: "numeric", role: "timer", "data-until": at }, timeUntil(at));

setInterval(() => {
  for (const timer of document.querySelectorAll("[data-until]")) {
    const text = timeUntil(Number(timer.getAttribute("data-until")));
    if (timer.textContent !== text) timer.textContent = text;
  }
}, TICK_MS);
