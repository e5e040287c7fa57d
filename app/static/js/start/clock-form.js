/**
 * Drives clock-form.html. A control spells its clock as `none`, `180+2` in seconds, or `3d` in days.
 * @import { TimeControlView as Clock } from "../net/wire.js"
 */

import { numberText, t } from "../i18n.js";
import { clockText } from "../naming.js";
import { required } from "../ui/dom.js";

/** @type {(form: HTMLFormElement, name: string) => HTMLSelectElement} */
const select = (form, name) => required(`[name=${name}]`, HTMLSelectElement, form);

/**
 * @param {HTMLFormElement} form
 * @returns {Clock | undefined}
 */
export function clockOf(form) {
  const preset = String(new FormData(form).get("clock"));
  const [time, increment] =
    preset === "other" ? [select(form, "time").value, select(form, "increment").value] : preset.split("+");
  if (time === "none") return undefined;
  if (time.endsWith("d")) return { days: Number(time.slice(0, -1)) };
  return { initial: Number(time), increment: Number(increment) };
}

/**
 * Chooses the clock's preset, or else sets it up as another clock.
 * @param {HTMLFormElement} form
 * @param {Clock | undefined} clock
 */
export function chooseClock(form, clock) {
  const time = !clock ? "none" : clock.days ? `${clock.days}d` : String(clock.initial);
  const increment = String(clock?.increment ?? 0);
  const value = clock?.initial ? `${time}+${increment}` : time;
  const presets = /** @type {RadioNodeList} */ (form.elements.namedItem("clock"));
  presets.value = value;
  if (presets.value !== value) {
    presets.value = "other";
    const label = clock?.days ? clockText(clock) : `${numberText((clock?.initial ?? 0) / 60)} min`;
    for (const [name, wanted, text] of [
      ["time", time, label],
      ["increment", increment, increment],
    ]) {
      // A game that a program made may have a clock that the form does not offer.
      const control = select(form, name);
      if (![...control.options].some((each) => each.value === wanted)) control.add(new Option(text, wanted));
      control.value = wanted;
    }
  }
  showClock(form);
}

/**
 * Says what the chosen clock means, and shows the controls that it needs.
 * @param {HTMLFormElement} form
 */
export function showClock(form) {
  const clock = clockOf(form);
  const kind = !clock ? "none" : clock.days ? "days" : "live";
  const figures = { ...clock, count: clock?.days, minutes: numberText((clock?.initial ?? 0) / 60) };
  required(".clock-meaning", HTMLElement, form).textContent = t(`start.clock.${kind}`, figures);
  required(".other-clock", HTMLElement, form).hidden = new FormData(form).get("clock") !== "other";
  select(form, "increment").disabled = kind === "days";
}
