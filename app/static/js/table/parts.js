/** Provides the small building blocks that the table's panels share. */

import { gameArt } from "../board/artwork.js";
import { el, icon } from "../ui/dom.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuilds an element's children only when `content` has changed, so that a press or the focus
 * is not lost to an unrelated update.
 * @param {Element} element
 * @param {unknown} content
 * @param {() => (Node | string | false | undefined)[]} build
 * @returns {boolean} It tells whether they were rebuilt.
 */
export function refill(element, content, build) {
  const key = JSON.stringify(content) ?? "";
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  element.replaceChildren(...build().filter((child) => child !== false && child !== undefined));
  return true;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export const write = (element, text) => refill(element, text, () => [text]);

/**
 * @typedef {object} Button
 * @property {string} id Names the button's action, or whatever else it does.
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [tone] Holds CSS classes, such as "primary".
 * @property {string} [icon]
 * @property {() => Element} [picture]
 * @property {boolean} [blocked] The button looks disabled, but a press still runs it to say why.
 * @property {boolean} [pressed]
 * @property {number} [guardMs] The button ignores every press for this long after it appears.
 */

/** @param {Button} spec */
export function button(spec) {
  const bare = spec.tone?.includes("icon-only");
  return el(
    "button",
    {
      type: "button",
      class: `button ${spec.tone ?? ""}`,
      "data-action": spec.id,
      "data-guard-ms": spec.guardMs,
      "aria-disabled": spec.blocked && "true",
      "aria-pressed": spec.pressed === undefined ? undefined : String(spec.pressed),
      "aria-label": bare && spec.label,
      title: bare && spec.label,
      onclick: () => spec.run(),
    },
    spec.icon ? icon(spec.icon) : spec.picture?.(),
    !bare && el("span", {}, spec.label),
  );
}

/** @param {number | string} value */
export const amount = (value) => el("span", { class: "amount numeric" }, gameArt("money"), value);

/** @param {string} text */
export const screenReaderText = (text) => el("span", { class: "visually-hidden" }, text);
