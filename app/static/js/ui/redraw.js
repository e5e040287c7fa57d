/** Updates parts of a live page without losing the keyboard's focus. */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuilds the element's children if `content` has changed. The focus returns to the control with the same
 * `data-key`.
 * @param {Element} element
 * @param {unknown} content
 * @param {() => import("./dom.js").Child[]} build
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

/**
 * Makes `rows` the list's children. A child that equals one of them stays in its place, and so keeps the
 * focus.
 * @param {Element} list
 * @param {Element[]} rows
 */
export function updateRows(list, rows) {
  const unused = new Set(list.children);
  const wanted = rows.map((row) => {
    const equal = [...unused].find((old) => old.isEqualNode(row)) ?? row;
    unused.delete(equal);
    return equal;
  });
  for (const row of unused) row.remove();
  wanted.forEach((row, index) => {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}
