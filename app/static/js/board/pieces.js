/** @import { Color, Traitor } from "../types.js" */

import { svg } from "../ui/dom.js";
import { coin, colorOf, pieceUrl } from "./artwork.js";
import { centreOf } from "./geometry.js";

const FADE_MS = 350;

/**
 * @param {SVGElement} node
 * @param {string} spot
 * @param {Color} orientation
 */
function put(node, spot, orientation) {
  const { x, y } = centreOf(spot, orientation);
  node.dataset.at = spot;
  node.style.transform = `translate(${x}px, ${y}px)`;
}

/** @param {string} letter */
function pieceNode(letter) {
  const picture = svg("use", {
    href: pieceUrl(letter, colorOf(letter)),
    x: -48,
    y: -48,
    width: 96,
    height: 96,
  });
  return svg("g", { class: "board-piece", "data-piece": letter }, svg("g", {}, picture));
}

/** @param {SVGElement} node */
function fadeOut(node) {
  delete node.dataset.at;
  node.classList.add("leaving");
  setTimeout(() => node.remove(), FADE_MS);
}

/** Draws the pieces and the traitor. Their nodes are reused, so that CSS can slide them across the board. */
export function createPieceLayer() {
  const pieces = svg("g");
  const traitorNode = svg("g", { class: "board-piece board-traitor" });
  /** @type {Map<string, SVGElement>} */
  const standing = new Map();
  let coinSide = "";

  /**
   * @param {Record<string, string>} board
   * @param {Color} orientation
   * @param {boolean} animate
   */
  function drawPieces(board, orientation, animate) {
    const lifted = [];
    for (const [square, node] of standing) {
      if (board[square] === node.dataset.piece) continue;
      standing.delete(square);
      lifted.push(node);
    }
    for (const [square, letter] of Object.entries(board)) {
      let node = standing.get(square);
      if (!node) {
        const index = lifted.findIndex((candidate) => candidate.dataset.piece === letter);
        node = index < 0 ? pieces.appendChild(pieceNode(letter)) : lifted.splice(index, 1)[0];
        node.classList.toggle("arriving", index < 0 && animate);
        standing.set(square, node);
      }
      put(node, square, orientation);
    }
    lifted.forEach(fadeOut);
  }

  /**
   * @param {Traitor | undefined} traitor
   * @param {Color} orientation
   * @param {boolean} animate
   */
  function drawTraitor(traitor, orientation, animate) {
    const side = traitor ? `${traitor.owner} ${traitor.value}` : "";
    if (side !== coinSide) {
      traitorNode.classList.toggle("flipping", animate);
      traitorNode.replaceChildren(...(traitor ? [coin(traitor)] : []));
      coinSide = side;
    }
    if (traitor) put(traitorNode, `T${traitor.at}`, orientation);
  }

  return { element: svg("g", {}, pieces, traitorNode), drawPieces, drawTraitor };
}
