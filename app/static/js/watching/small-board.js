/**
 * Draws a running game as a small board that links to it, with a line for each player.
 * @import { ClockView, Traitor } from "../net/wire.js"
 * @import { Color } from "../types.js"
 */

import { createBoard } from "../board/board.js";
import { el, pageUrl } from "../ui/dom.js";
import { countdown, secondsText } from "./timers.js";

/**
 * @param {ClockView | undefined} clock
 * @param {Color} color
 */
export function clockBadge(clock, color) {
  if (!clock) return undefined;
  if (clock.running !== color) return el("span", { class: "badge numeric" }, secondsText(clock[color]));
  return el("span", { class: "badge primary" }, countdown((clock.since ?? 0) + clock[color]));
}

/** @param {string} gameId */
export function createSmallBoard(gameId) {
  const seats = { black: el("span", { class: "seat-line" }), white: el("span", { class: "seat-line" }) };
  const link = el("a", { href: pageUrl(`g/${gameId}`) }, seats.black);
  const picture = createBoard(link, { coordinates: false });
  link.append(seats.white);
  let drawn = "";

  /** @param {{board?: Record<string, string>, traitor?: Traitor}} position */
  function draw({ board = {}, traitor }) {
    const position = JSON.stringify([board, traitor]);
    if (position !== drawn) picture.draw({ board, traitor });
    drawn = position;
  }

  return { element: el("li", {}, link), seats, draw };
}
