/** Handles clicks and drags as one gesture, for mouse, pen and touch. */

import { el } from "../ui/dom.js";
import { BOARD } from "./geometry.js";

const DRAG_AFTER_PX = { mouse: 3, touch: 8 };

/**
 * @typedef {object} Grab Describes what a press has picked up.
 * @property {Element} picture Follows the pointer during a drag.
 * @property {() => void} tap Runs if the pointer is released without a drag.
 * @property {(spot: string | undefined) => void} drop
 */

/**
 * @typedef {object} PointerHandlers
 * @property {(place: {x: number, y: number}) => string | undefined} locate
 * @property {(spot: string) => Grab | undefined} press
 * @property {(dragging: boolean, over?: string) => void} hover
 */

/**
 * Listens on `root` for presses on the board and on anything else with a `data-spot`.
 * @param {HTMLElement} root
 * @param {HTMLElement} surface The board fills this element.
 * @param {PointerHandlers} handlers
 * @param {AbortSignal} signal
 */
export function watchPointer(root, surface, { locate, press, hover }, signal) {
  const floating = el("div", { class: "dragged" });
  /** @type {{grab: Grab, start: PointerEvent, last: PointerEvent} | undefined} */
  let held;
  let frame = 0;
  let pressedAt = Number.NEGATIVE_INFINITY;

  /**
   * Locates the pointer. The board is measured each time, as the page may have scrolled, zoomed or turned.
   * @param {PointerEvent} event
   */
  function measure({ clientX, clientY }) {
    const box = surface.getBoundingClientRect();
    const [left, top] = [clientX - box.left, clientY - box.top];
    return { left, top, spot: locate({ x: (left / box.width) * BOARD, y: (top / box.height) * BOARD }) };
  }

  /** Runs in every frame of a drag, so the piece also follows a finger that rests while the page moves. */
  function follow() {
    cancelAnimationFrame(frame);
    if (!held || !floating.isConnected) return;
    frame = requestAnimationFrame(follow);
    const { left, top, spot } = measure(held.last);
    floating.style.translate = `${left}px ${top}px`;
    hover(true, spot);
  }

  function cancel() {
    held = undefined;
    floating.remove();
    hover(false);
  }

  /** @param {Event} event */
  const spotOf = ({ target }) =>
    target instanceof Element ? target.closest("[data-spot]")?.getAttribute("data-spot") : undefined;

  /** @param {PointerEvent} event */
  function down(event) {
    if (held) return cancel();
    const named = spotOf(event);
    if (event.button !== 0 || !event.isPrimary || !named) return;
    pressedAt = event.timeStamp;
    const spot = surface.contains(/** @type {Node} */ (event.target)) ? measure(event).spot : named;
    const grab = spot && press(spot);
    if (!grab) return;
    held = { grab, start: event, last: event };
    // A touch keeps its first target, even after a redraw has removed that element from `root`.
    event.target?.addEventListener("touchmove", keepFromFlinging, { passive: false, signal });
  }

  /**
   * Keeps Chromium from taking a quick drag for a fling, after which it would swallow the next tap.
   * @param {Event} event
   */
  function keepFromFlinging(event) {
    if (held && event.cancelable) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== held?.start.pointerId) return;
    held.last = event;
    const distance = Math.hypot(event.clientX - held.start.clientX, event.clientY - held.start.clientY);
    if (
      !floating.isConnected &&
      distance > DRAG_AFTER_PX[event.pointerType === "mouse" ? "mouse" : "touch"]
    ) {
      floating.replaceChildren(held.grab.picture);
      surface.append(floating);
    }
    follow();
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (event.pointerId !== held?.start.pointerId) return;
    const { grab } = held;
    const dragged = floating.isConnected;
    const { spot } = measure(event);
    cancel();
    if (dragged) grab.drop(spot);
    else grab.tap();
  }

  /**
   * Handles the clicks of keyboards and screen readers, which come without pointer events.
   * @param {MouseEvent} event
   */
  function click(event) {
    const spot = spotOf(event);
    if (spot && event.detail === 0 && event.timeStamp - pressedAt > 50) press(spot)?.tap();
  }

  root.addEventListener("pointerdown", down, { signal });
  root.addEventListener("touchmove", keepFromFlinging, { passive: false, signal });
  root.addEventListener("click", click, { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", cancel, { signal });

  return { cancel };
}
