/** Keeps the settings of a rated game valid: whichever of two clashing choices was made last holds. */

import { required } from "../ui/dom.js";
import { settingsOf } from "./settings-form.js";

/** @param {HTMLFormElement} form */
export function watchRated(form) {
  const input = (/** @type {string} */ selector) => required(selector, HTMLInputElement, form);
  const rated = input("[name=rated]");

  /** @param {boolean} chosen A rated game has just been asked for. */
  function settle(chosen) {
    if (chosen) {
      input("[name=color][value=random]").checked = true;
      if (!settingsOf(form).clock) input("[name=pace][value=live]").checked = true;
    }
    const { color, clock, options } = settingsOf(form);
    // House rules take long to set, so one tap does not clear them.
    rated.disabled = Object.keys(options).length > 0;
    rated.checked &&= !rated.disabled && color === "random" && Boolean(clock);
  }

  form.addEventListener("change", ({ target }) => settle(target === rated && rated.checked));
  const linked = new URLSearchParams(location.search).has("rated");
  rated.checked ||= linked;
  if (linked) required(".settings", HTMLDetailsElement, form).open = true;
  settle(linked);
}
