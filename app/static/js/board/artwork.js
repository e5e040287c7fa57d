/** @import { Color, Traitor } from "../types.js" */

import { staticUrl, svg } from "../dom.js";

/**
 * The colour of a piece as a position spells it.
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
 * A piece off the board.
 * @param {string} letter
 * @param {Color} color
 */
export const pieceIcon = (letter, color) =>
  svg("svg", { class: "piece", "aria-hidden": "true" }, svg("use", { href: pieceUrl(letter, color) }));

/** @param {string} id A symbol of game.svg, such as "die-3" or "money". */
export const gameArt = (id) =>
  svg("svg", { class: "art", "aria-hidden": "true" }, svg("use", { href: artUrl(id) }));

/**
 * The traitor's coin, 60 units wide around the origin.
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
