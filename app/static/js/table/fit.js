/** Shrinks text that is too long for its box, so that no language or font moves the table's boxes. */

const SCALES = [1, 0.93, 0.86, 0.8, 0.74];

/** @param {HTMLElement} box */
function shrink(box) {
  for (const scale of SCALES) {
    box.style.setProperty("--fit", String(scale));
    if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return;
  }
}

const resized = new ResizeObserver((entries) => {
  for (const { target } of entries) shrink(/** @type {HTMLElement} */ (target));
});

/**
 * Sets `--fit`, by which the box's style multiplies its font sizes, now and whenever the box changes size.
 * @param {HTMLElement} box
 */
export function fitText(box) {
  shrink(box);
  resized.observe(box);
}
