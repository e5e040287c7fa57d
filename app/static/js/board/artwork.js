/** @import { Color, Traitor } from "../types.js" */

import { staticUrl, svg } from "../ui/dom.js";

/**
 * Returns the colour of a piece, whose letter is a capital if the piece is White's.
 * @param {string} letter
 * @returns {Color}
 */
export const colorOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/**
 * @param {string} letter
 * @param {Color} color
 */
export const pieceUrl = (letter, color) =>
  `${staticUrl("art/pieces.svg")}#${color[0]}${letter.toUpperCase()}`;

/** @param {string} id */
const artUrl = (id) => `${staticUrl("art/game.svg")}#${id}`;

/**
 * Draws a piece for use outside the board.
 * @param {string} letter
 * @param {Color} color
 */
export const pieceIcon = (letter, color) =>
  svg("svg", { class: "piece", "aria-hidden": "true" }, svg("use", { href: pieceUrl(letter, color) }));

/** @param {string} id Names a symbol of game.svg, such as "die-3" or "money". */
export const gameArt = (id) =>
  svg("svg", { class: "art", "aria-hidden": "true" }, svg("use", { href: artUrl(id) }));

/**
 * Draws the traitor's coin, 60 units wide and centred on the origin.
 * @param {Omit<Traitor, "at">} traitor
 */
export const coin = ({ owner, value }) =>
  svg(
    "g",
    { class: `coin ${owner}` },
    svg("use", { href: artUrl(`traitor-${owner}`), x: -30, y: -30, width: 60, height: 60 }),
    svg("text", { y: 9 }, value),
  );

/** @param {Omit<Traitor, "at">} traitor */
export const coinIcon = (traitor) =>
  svg("svg", { class: "art", viewBox: "-30 -30 60 60", "aria-hidden": "true" }, coin(traitor));
