/**
 * @import { Color } from "../../types.js"
 * @import { Scene } from "../state/scene.js"
 */

import { timeText } from "../../naming.js";
import { el } from "../../ui/dom.js";
import { play } from "../feedback/sounds.js";
import { write } from "../parts.js";

const LOW_MS = 20_000;

export function createClock() {
  const element = el("span", { class: "clock numeric", role: "timer" });
  let wasLow = true;

  /**
   * @param {Scene} scene
   * @param {Color} color
   */
  function render({ view, present, live }, color) {
    const { status, you } = present;
    // While the game runs, the clock shows the present even when the player looks at the past.
    const clock = status === "playing" && live ? present.clock : view.clock;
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
    write(element, running && live && now === undefined ? "…" : timeText(left));
  }

  return { element, render };
}
