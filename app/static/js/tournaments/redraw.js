/** A live page is drawn anew at every change, which must not cost the keyboard its place. */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Does nothing while `content` stays the same. The focus returns to the control with the same `data-key`.
 * @param {Element} element
 * @param {unknown} content
 * @param {() => import("../dom.js").Child[]} build
 */
export function redraw(element, content, build) {
  const key = JSON.stringify(content);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  const focused =
    element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(
    ...build().flatMap((child) => (child instanceof Node ? child : child ? `${child}` : [])),
  );
  const again = focused && element.querySelector(`[data-key="${focused}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
