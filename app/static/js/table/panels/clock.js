/**
 * @import { Color } from "../../types.js"
 * @import { Scene } from "../state/scene.js"
 */

import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { play } from "../feedback/sounds.js";
import { write } from "../parts.js";

const LOW_MS = 20_000;
const TENTHS_BELOW_MS = 10_000;

/** @param {number} ms */
export function timeText(ms) {
  const seconds = Math.floor(ms / 1000);
  const [minutes, hours, days] = [seconds / 60, seconds / 3600, seconds / 86_400].map(Math.floor);
  const two = (/** @type {number} */ value) => String(value % 60).padStart(2, "0");
  if (days > 0) return t("table.days_left", { days, hours: hours % 24 });
  if (hours > 0) return `${hours}:${two(minutes)}:${two(seconds)}`;
  return `${minutes}:${two(seconds)}${ms < TENTHS_BELOW_MS ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

export function createClock() {
  const element = el("span", { class: "clock numeric", role: "timer" });
  let wasLow = true;

  /**
   * @param {Scene} scene
   * @param {Color} color
   */
  function render({ present: { clock, status, you }, live }, color) {
    element.hidden = !clock;
    if (!clock) return;
    const running = status === "playing" && clock.running === color;
    const now = live?.playTime();
    const spent = running && now !== undefined ? Math.max(0, now - (clock.since ?? now)) : 0;
    const left = Math.max(0, clock[color] - spent);
    const low = left < LOW_MS;
    if (low && !wasLow && running && color === you) play("hurry");
    wasLow = low;
    element.classList.toggle("running", running);
    element.classList.toggle("low", low);
    write(element, timeText(left));
  }

  return { element, render };
}
