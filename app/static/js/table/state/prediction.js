/**
 * Shows a legal action before the server has answered. This only moves the pieces that the
 * action names; all that follows from it comes with the next view.
 * @import { Color, View } from "../../types.js"
 */

import { colorOf } from "../../board/artwork.js";
import { isPoint } from "../../board/geometry.js";
import { endsOf, isReserve, TRAITOR } from "./notation.js";

/**
 * @param {View} view
 * @param {string[]} actions
 * @param {Color} color
 */
export const predict = (view, actions, color) =>
  actions.reduce((shown, action) => afterAction(shown, action, color), view);

/**
 * @param {View} view
 * @param {string} action
 * @param {Color} color
 * @returns {View}
 */
function afterAction(view, action, color) {
  const position = structuredClone(view.position);
  const { board, traitor, [color]: own } = position;
  const spelled = (/** @type {string} */ piece, owner = color) =>
    owner === "white" ? piece : piece.toLowerCase();
  const stock = (/** @type {string} */ piece, /** @type {number} */ change) => {
    own.reserve[piece] = (own.reserve[piece] ?? 0) + change;
  };
  const [verb, piece] = action.split(":");
  const { origin, target } = endsOf(action) ?? {};

  if (origin === TRAITOR && target) {
    if (isPoint(target)) traitor.at = target.slice(1);
    else delete board[target];
  } else if (origin && target && isReserve(origin)) {
    board[target] = spelled(origin[0]);
    stock(origin[0], -1);
  } else if (origin) {
    if (target) board[target] = board[origin];
    else stock(board[origin].toUpperCase(), 1);
    delete board[origin];
  } else if (verb === "promote" && view.promotion) {
    board[view.promotion] = spelled(piece, colorOf(board[view.promotion]));
  } else if (verb === "buy" && own.money >= view.rules.prices[piece]) {
    own.money -= view.rules.prices[piece];
    stock(piece, 1);
  } else if (verb === "save") {
    own.money += view.rules.saving - (view.hints?.save_loses ?? 0);
  }

  const stillThere = (/** @type {string} */ square) =>
    board[square] && board[square] === view.position.board[square];
  const threats = view.threats && {
    kings: view.threats.kings.filter((square) => stillThere(square) && colorOf(board[square]) !== color),
    traitor: traitor.at === view.position.traitor.at ? view.threats.traitor : [],
  };
  return { ...view, position, threats };
}
