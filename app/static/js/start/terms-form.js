/**
 * Reads and sets the terms in the start sheet's form.
 * @import { Terms } from "./terms.js"
 */

import { mountHouseRules, optionsOf, watchFirstTurn } from "../house-rules/form.js";
import { required } from "../ui/dom.js";
import { chooseClock, clockOf, showClock } from "./clock-form.js";

const RATED_CLOCK = { initial: 600, increment: 10 };

/**
 * @param {HTMLFormElement} form
 * @returns {Terms}
 */
export function readTerms(form) {
  const data = new FormData(form);
  return {
    color: String(data.get("color")),
    clock: clockOf(form),
    options: optionsOf(form),
    rated: data.has("rated") || undefined,
    public: data.has("public") || undefined,
  };
}

/**
 * Sets the form to these terms, and keeps them valid: of two choices that clash, the later one holds.
 * @param {HTMLFormElement} form
 * @param {Terms} terms
 */
export function mountTerms(form, terms) {
  const box = (/** @type {string} */ name) => required(`[name=${name}]`, HTMLInputElement, form);
  const colors = /** @type {RadioNodeList} */ (form.elements.namedItem("color"));
  const rated = box("rated");

  /** @param {boolean} isAsked A rated game has just been asked for. */
  function settle(isAsked) {
    if (isAsked) {
      colors.value = "random";
      if (!clockOf(form)) chooseClock(form, RATED_CLOCK);
    }
    const { color, clock, options = {} } = readTerms(form);
    // House rules take long to set, so one tap does not clear them.
    rated.disabled = Object.keys(options).length > 0;
    rated.checked &&= !rated.disabled && color === "random" && Boolean(clock);
    const explained = { rated: rated.checked || rated.disabled, public: box("public").checked };
    for (const [name, shown] of Object.entries(explained))
      required(`[data-explains=${name}]`, HTMLElement, form).hidden = !shown;
    showClock(form);
  }

  colors.value = terms.color ?? "random";
  rated.checked = Boolean(terms.rated);
  box("public").checked = Boolean(terms.public);
  chooseClock(form, terms.clock);
  mountHouseRules(form, terms.options);
  settle(rated.checked);
  watchFirstTurn(form);
  form.addEventListener("change", ({ target }) => settle(target === rated && rated.checked));
}
