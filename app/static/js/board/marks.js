/** @import { Color } from "../types.js" */

import { svg } from "../ui/dom.js";
import { centreOf, isPoint } from "./geometry.js";

const FILL = "M-50-50h100v100h-100z";
const DOT = "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0";
const RING = "M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0";

/** Marks differ in shape as well as in colour. They are painted in this order. */
const SHAPES = {
  last: FILL,
  planned: FILL,
  threat:
    "M-50-30l20-20M-50-10l40-40M-50 10l60-60M-50 30l80-80M-50 50l100-100M-30 50l80-80M-10 50l60-60M10 50l40-40M30 50l20-20",
  selected: "M-47-47h94v94h-94z",
  caution: RING,
  danger: RING,
  attacker: "M0-49L49 0L0 49L-49 0z",
  movable: "M-44-28v-16h16M28-44h16v16M44 28v16h-16M-28 44h-16v-16",
  capture: "M-50-50h30l-30 30zM50-50v30l-30-30zM50 50h-30l30-30zM-50 50v-30l30 30z",
  target: DOT,
  hint: "M-45-45h90v90h-90z",
};

/** @typedef {Partial<Record<keyof typeof SHAPES, string[]>>} Marks */
/**
 * A suggestion draws an action without playing it. For a drop, `piece` is the URL of the piece's picture.
 * @typedef {{kind: "better" | "played" | "premove", from?: string, to: string, piece?: string}} Suggestion
 */

/**
 * @param {string} spot
 * @param {Color} orientation
 */
function placed(spot, orientation) {
  const { x, y } = centreOf(spot, orientation);
  return { transform: `translate(${x} ${y})`, "data-on": spot };
}

/**
 * @param {string[]} ends
 * @param {Color} orientation
 */
function arrow([from, to], orientation, kind = "arrow") {
  const start = centreOf(from, orientation);
  const end = centreOf(to, orientation);
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const tip = Math.hypot(end.x - start.x, end.y - start.y) - (isPoint(to) ? 28 : 32);
  return svg("path", {
    class: `mark-${kind}`,
    d: `M0-6H${tip - 26}v-11L${tip} 0l-26 17v-11H0z`,
    transform: `translate(${start.x} ${start.y}) rotate(${angle})`,
  });
}

/**
 * @param {Suggestion} suggestion
 * @param {Color} orientation
 */
function suggested({ kind, from, to, piece }, orientation) {
  const place = svg(
    "g",
    placed(to, orientation),
    svg("path", { class: "frame", d: isPoint(to) ? DOT : SHAPES.hint }),
    piece && svg("use", { href: piece, x: -40, y: -40, width: 80, height: 80 }),
  );
  return svg("g", { class: `mark-${kind}` }, place, from && arrow([from, to], orientation, "way"));
}

/**
 * Draws the marks and arrows that lie under the pieces.
 * @param {{marks?: Marks, arrows?: string[][], attacks?: string[][]}} picture
 * @param {Color} orientation
 */
export function marksBelow({ marks = {}, arrows = [], attacks = [] }, orientation) {
  const squares = Object.entries(SHAPES).flatMap(([kind, d]) =>
    (marks[/** @type {keyof Marks} */ (kind)] ?? []).map((spot) =>
      svg("path", { class: `mark-${kind}`, d: isPoint(spot) ? RING : d, ...placed(spot, orientation) }),
    ),
  );
  return [
    ...squares,
    ...arrows.map((ends) => arrow(ends, orientation)),
    ...attacks.map((ends) => arrow(ends, orientation, "attack")),
  ];
}

/**
 * Draws what lies on top of the pieces: suggestions, the traitor's targets and warning signs.
 * @param {{marks?: Marks, points?: string[], suggestions?: Suggestion[]}} picture
 * @param {Color} orientation
 */
export function marksAbove({ marks = {}, points = [], suggestions = [] }, orientation) {
  return [
    ...suggestions.map((suggestion) => suggested(suggestion, orientation)),
    ...points.map((point) =>
      svg("path", { class: "mark-point", d: DOT, ...placed(`T${point}`, orientation) }),
    ),
    ...(marks.danger ?? []).map((square) =>
      svg(
        "g",
        { class: "mark-warning", ...placed(square, orientation) },
        svg("circle", { cx: 32, cy: -32, r: 16 }),
        svg("path", { d: "M32-41v10m0 8v.1" }),
      ),
    ),
  ];
}
