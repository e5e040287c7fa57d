/**
 * Locates spots on a board of 800 by 800 units. A spot is a square ("e2") or a traitor's point ("Td4").
 * @import { Color } from "../types.js"
 */

export const SQUARE = 100;
export const BOARD = 8 * SQUARE;
const FILES = "abcdefgh";

/** @param {string} spot */
export const isPoint = (spot) => spot.startsWith("T");

/**
 * @param {string} spot
 * @param {Color} orientation
 */
export function centreOf(spot, orientation) {
  const offset = isPoint(spot) ? 1 : 0.5;
  const x = (FILES.indexOf(spot.slice(-2, -1)) + offset) * SQUARE;
  const y = (Number(spot.slice(-1)) - 1 + offset) * SQUARE;
  return orientation === "white" ? { x, y: BOARD - y } : { x: BOARD - x, y };
}

/**
 * Returns the square in a column and row, counted from the top left, or undefined off the board.
 * @param {number} column
 * @param {number} row
 * @param {Color} orientation
 */
function squareIn(column, row, orientation) {
  if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return undefined;
  return orientation === "white" ? `${FILES[column]}${8 - row}` : `${FILES[7 - column]}${row + 1}`;
}

/**
 * Lists all squares row by row, from the top left.
 * @param {Color} orientation
 */
export function squareRows(orientation) {
  const eight = [...Array(8).keys()];
  return eight.map((row) => eight.map((column) => String(squareIn(column, row, orientation))));
}

/**
 * Returns the first of `points` within `reach` of a place, or else the square at that place.
 * @param {{x: number, y: number}} place
 * @param {Color} orientation
 * @param {{points: string[], reach: number}} snap
 */
export function spotAt({ x, y }, orientation, { points, reach }) {
  const point = points.find((spot) => {
    const centre = centreOf(spot, orientation);
    return Math.hypot(centre.x - x, centre.y - y) <= reach;
  });
  return point ?? squareIn(Math.floor(x / SQUARE), Math.floor(y / SQUARE), orientation);
}
