/** Draws a chart over a game's moments. It fills its box, marks the shown moment and picks one on a press. */

import { el, svg } from "../ui/dom.js";

const HEIGHT = 100;
const SNAP_PX = 8;
const MIDDLE = HEIGHT / 2;

/**
 * An "area" is filled in White's colour above the middle of the range, and in Black's below it.
 * @typedef {{values: number[], kind: "area" | "line", className?: string}} Series
 */

/**
 * @param {object} parts
 * @param {string} parts.label
 * @param {[number, number]} parts.range
 * @param {Series[]} parts.series Each series has one value for each moment.
 * @param {number} [parts.length] The game has this many moments, if the series end earlier.
 * @param {{index: number, className?: string}[]} [parts.marks] They become dots on the first series.
 * @param {(index: number) => void} parts.onPick
 */
export function createChart({ label, range: [low, high], series, length, marks = [], onPick }) {
  const width = Math.max(1, (length ?? series[0].values.length) - 1);
  /** @param {number} value */
  const heightOf = (value) => Math.round((10 * HEIGHT * (high - value)) / (high - low)) / 10;
  /** @param {number[]} heights */
  const through = (heights) => heights.map((y, x) => `${x},${y}`).join(" ");

  /** @param {Series} one */
  function shapes({ values, kind, className = "" }) {
    const heights = values.map(heightOf);
    if (kind === "line") return [svg("polyline", { class: className, points: through(heights) })];
    return Object.entries({ white: Math.min, black: Math.max }).map(([side, limit]) => {
      const edge = through(heights.map((y) => limit(y, MIDDLE)));
      return svg("polygon", {
        class: `${side} ${className}`,
        points: `0,${MIDDLE} ${edge} ${heights.length - 1},${MIDDLE}`,
      });
    });
  }

  const dots = marks.map(({ index, className = "" }) => {
    const dot = el("i", { class: `chart-mark ${className}` });
    dot.style.left = `${(100 * index) / width}%`;
    dot.style.top = `${heightOf(series[0].values[index])}%`;
    return dot;
  });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, preserveAspectRatio: "none" },
    svg("line", { x2: width, y1: MIDDLE, y2: MIDDLE }),
    ...series.flatMap(shapes),
  );
  const now = el("i", { class: "chart-now" });
  const element = el("div", { class: "chart", role: "img", "aria-label": label }, picture, now, ...dots);

  /** @param {PointerEvent} event */
  function pick({ clientX }) {
    const box = element.getBoundingClientRect();
    const place = (width * (clientX - box.left)) / box.width;
    // A press snaps to a nearby dot, because in a long game a moment is narrower than its dot.
    const [nearest] = marks
      .map(({ index }) => index)
      .filter((index) => (Math.abs(index - place) * box.width) / width <= SNAP_PX)
      .sort((first, second) => Math.abs(first - place) - Math.abs(second - place));
    onPick(nearest ?? Math.max(0, Math.min(width, Math.round(place))));
  }
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pick(event);
  });
  element.addEventListener(
    "pointermove",
    (event) => element.hasPointerCapture(event.pointerId) && pick(event),
  );

  /** @param {number} index */
  function show(index) {
    now.style.left = `${(100 * index) / width}%`;
  }

  return { element, show };
}
