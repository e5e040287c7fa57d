/** Words and fonts differ in width, and the table's boxes must not move. So text that is too long gets smaller. */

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
