/**
 * Draws a board. It knows no rules and takes no input.
 * @import { Color, Traitor } from "../types.js"
 * @import { Marks, Suggestion } from "./marks.js"
 */

import { svg } from "../ui/dom.js";
import { BOARD, centreOf, SQUARE, squareRows } from "./geometry.js";
import { marksAbove, marksBelow } from "./marks.js";
import { createPieceLayer } from "./pieces.js";

/**
 * @typedef {object} Picture
 * @property {Record<string, string>} board
 * @property {Traitor} [traitor]
 * @property {Marks} [marks]
 * @property {string[]} [points] These points are marked as the traitor's targets.
 * @property {string[][]} [arrows] Each arrow joins two squares or two points.
 * @property {string[][]} [attacks] Each pair holds an attacker's square and the king's.
 * @property {Suggestion[]} [suggestions]
 * @property {Color} [orientation]
 * @property {boolean} [instant] Skips the animation, as when a drag has already carried the piece.
 */

/**
 * Returns the rectangle that two corner squares span.
 * @param {string[]} corners
 * @param {Color} orientation
 */
function cropOf(corners, orientation) {
  const [first, second] = corners.map((square) => centreOf(square, orientation));
  return {
    left: Math.min(first.x, second.x) - SQUARE / 2,
    top: Math.min(first.y, second.y) - SQUARE / 2,
    width: Math.abs(first.x - second.x) + SQUARE,
    height: Math.abs(first.y - second.y) + SQUARE,
  };
}

function chequers() {
  let dark = "";
  for (let row = 0; row < 8; row++) {
    for (let column = 1 - (row % 2); column < 8; column += 2) {
      dark += `M${column * SQUARE} ${row * SQUARE}h${SQUARE}v${SQUARE}h${-SQUARE}z`;
    }
  }
  return [
    svg("rect", { class: "light-squares", width: BOARD, height: BOARD }),
    svg("path", { class: "dark-squares", d: dark }),
  ];
}

/**
 * @param {ReturnType<typeof cropOf>} frame
 * @param {Color} orientation
 */
function edgeLabels({ left, top, height }, orientation) {
  return squareRows(orientation).flatMap((squares, row) =>
    squares.flatMap((square, column) => {
      const [x, y] = [column * SQUARE, row * SQUARE];
      const shade = (row + column) % 2 ? "on-dark" : "on-light";
      const labels = [];
      if (x === left) labels.push(svg("text", { class: shade, x: x + 4, y: y + 20 }, square[1]));
      if (y + SQUARE === top + height) {
        labels.push(svg("text", { class: `${shade} file`, x: x + SQUARE - 4, y: y + SQUARE - 6 }, square[0]));
      }
      return labels;
    }),
  );
}

/**
 * Appends a board to `host`. Without a `label` it is hidden from screen readers.
 * @param {Element} host
 * @param {{label?: string, orientation?: Color, coordinates?: boolean, crop?: string[]}} [options]
 */
export function createBoard(host, options = {}) {
  const { label, coordinates = true, crop = ["a1", "h8"] } = options;
  const [labels, below, above] = [svg("g", { class: "coordinates" }), svg("g"), svg("g")];
  const pieces = createPieceLayer();
  const role = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const element = svg(
    "svg",
    { class: "board", ...role },
    ...chequers(),
    below,
    labels,
    pieces.element,
    above,
  );
  /** @type {Color | undefined} */
  let drawnFrom;

  /** @param {Color} orientation */
  function turnTo(orientation) {
    const frame = cropOf(crop, orientation);
    element.setAttribute("viewBox", `${frame.left} ${frame.top} ${frame.width} ${frame.height}`);
    if (coordinates) labels.replaceChildren(...edgeLabels(frame, orientation));
  }

  /** @param {Picture} picture */
  function draw(picture) {
    const orientation = picture.orientation ?? options.orientation ?? "white";
    const animate = orientation === drawnFrom && !picture.instant;
    if (orientation !== drawnFrom) turnTo(orientation);
    drawnFrom = orientation;
    element.classList.toggle("instant", !animate);
    below.replaceChildren(...marksBelow(picture, orientation));
    pieces.drawPieces(picture.board, orientation, animate);
    pieces.drawTraitor(picture.traitor, orientation, animate);
    above.replaceChildren(...marksAbove(picture, orientation));
  }

  turnTo(options.orientation ?? "white");
  host.append(element);
  return { element, draw };
}
