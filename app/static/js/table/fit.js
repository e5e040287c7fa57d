/** Shrinks text that is too long for its box, so that no language or font moves the table's boxes. */

const SCALES = [1, 0.93, 0.86, 0.8, 0.74];

/** @type {Set<HTMLElement>} */
const changed = new Set();

/** Tries each scale on all the boxes together, so that the browser lays out the page once per scale. */
function shrinkChanged() {
  let boxes = [...changed];
  changed.clear();
  for (const scale of SCALES) {
    for (const box of boxes) box.style.setProperty("--fit", String(scale));
    boxes = boxes.filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  }
}

const resized = new ResizeObserver((entries) => {
  for (const { target } of entries) changed.add(/** @type {HTMLElement} */ (target));
  shrinkChanged();
});

/** @type {WeakMap<HTMLElement, string | null>} */
const fitted = new WeakMap();

/**
 * Sets `--fit`, by which the box's style multiplies its font sizes, if the box's text has changed and whenever
 * its size does.
 * @param {HTMLElement} box
 */
export function fitText(box) {
  if (fitted.get(box) === box.textContent) return;
  fitted.set(box, box.textContent);
  if (changed.size === 0) queueMicrotask(shrinkChanged);
  changed.add(box);
  resized.observe(box);
}
