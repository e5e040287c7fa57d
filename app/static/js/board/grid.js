/**
 * Lays labelled cells over the squares, and buttons over the points, for keyboards and screen readers.
 * @import { Color } from "../types.js"
 */

import { el } from "../ui/dom.js";
import { BOARD, centreOf, SQUARE, spotAt, squareRows } from "./geometry.js";

/** @type {Record<string, number[] | undefined>} */
export const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} GridState
 * @property {Color} orientation
 * @property {string} traitor The traitor stands on this spot, such as "Td4".
 * @property {string[]} points The traitor can go to these spots now.
 * @property {string} [selected]
 * @property {(spot: string) => string} describe
 */

/**
 * @param {HTMLElement} node
 * @param {string} spot
 * @param {GridState} state
 */
function placeOnPoint(node, spot, { orientation, describe }) {
  const { x, y } = centreOf(spot, orientation);
  node.style.translate = `${(x / BOARD) * 100}cqw ${(y / BOARD) * 100}cqw`;
  node.dataset.spot = spot;
  node.setAttribute("aria-label", describe(spot));
  return node;
}

/**
 * @param {string} label
 * @param {(spot: string) => void} press
 */
export function createGrid(label, press) {
  const rows = Array.from({ length: 8 }, () =>
    Array.from({ length: 8 }, () => el("div", { role: "gridcell", tabindex: -1 })),
  );
  const cells = rows.flat();
  const grid = el(
    "div",
    { class: "squares", role: "grid", "aria-label": label },
    ...rows.map((row) => el("div", { role: "row" }, ...row)),
  );
  const traitor = el("button", { type: "button", class: "point", "data-traitor": true });
  const steps = el("div");
  const element = el("div", { class: "board-controls" }, grid, traitor, steps);
  let cursor = rows[7][4];
  cursor.tabIndex = 0;
  /** @type {GridState | undefined} */
  let state;
  let drawnSteps = "";

  /** @param {string | undefined} spot */
  function focus(spot) {
    const node = element.querySelector(`[data-spot="${spot}"]`);
    if (node instanceof HTMLElement) node.focus({ preventScroll: true });
  }

  /**
   * Returns where a key leads: arrows to a neighbour, a–h to a file, 1–8 to a rank, t to the traitor.
   * @param {string} key
   * @param {string} spot
   * @param {GridState} state
   */
  function destination(key, spot, { orientation, traitor, points }) {
    const onPoint = spot === traitor || points.includes(spot);
    const direction = DIRECTIONS[key];
    if (direction) {
      const { x, y } = centreOf(onPoint ? traitor : spot, orientation);
      const place = { x: x + direction[0] * SQUARE, y: y + direction[1] * SQUARE };
      return spotAt(place, orientation, { points: onPoint ? points : [], reach: 1 }) ?? spot;
    }
    if (/^[a-h]$/.test(key)) return key + spot.slice(-1);
    if (/^[1-8]$/.test(key)) return spot.slice(-2, -1) + key;
    return key === "t" ? traitor : undefined;
  }

  grid.addEventListener("focusin", ({ target }) => {
    cursor.tabIndex = -1;
    cursor = cells.find((cell) => cell === target) ?? cursor;
    cursor.tabIndex = 0;
  });

  element.addEventListener("keydown", (event) => {
    const spot = /** @type {HTMLElement} */ (event.target).dataset.spot;
    if (!spot || !state || event.ctrlKey || event.metaKey || event.altKey) return;
    const next = destination(event.key, spot, state);
    if (next) focus(next);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) press(spot);
    event.preventDefault();
  });

  /** @param {GridState} next */
  function render(next) {
    state = next;
    squareRows(next.orientation)
      .flat()
      .forEach((square, index) => {
        const cell = cells[index];
        Object.assign(cell.dataset, { square, spot: square });
        cell.setAttribute("aria-label", next.describe(square));
        cell.setAttribute("aria-selected", String(square === next.selected));
      });
    placeOnPoint(traitor, next.traitor, next).setAttribute(
      "aria-pressed",
      String(next.selected === next.traitor),
    );
    if (drawnSteps === `${next.orientation}${next.points}`) return;
    drawnSteps = `${next.orientation}${next.points}`;
    const step = (/** @type {string} */ spot) =>
      placeOnPoint(el("button", { type: "button", class: "point", "data-point": spot.slice(1) }), spot, next);
    steps.replaceChildren(...next.points.map(step));
  }

  return { element, render, focus: (spot = cursor.dataset.spot) => focus(spot) };
}
