/**
 * Puts actions that have not been played into words, and the reasons for them.
 * @import { Reason } from "../net/wire.js"
 * @import { View } from "../types.js"
 */

import { isPoint } from "../board/geometry.js";
import { either, has, list, t } from "../i18n.js";
import { cardName } from "../table/feedback/wording.js";
import { endsOf, isReserve, TRAITOR } from "../table/state/notation.js";
import { predict } from "../table/state/prediction.js";
import { STEPS } from "../table/state/scene.js";

/** @param {string} letter */
const aPiece = (letter) => t(`event.piece.${letter.toUpperCase()}`);
/** @param {string} letter */
const thePiece = (letter) => t(`action.piece.${letter.toUpperCase()}`);

/**
 * @param {{origin: string, target?: string}} ends
 * @param {Record<string, string>} board
 */
function onBoardText({ origin, target }, board) {
  if (!target) return t("action.withdraw", { piece: thePiece(board[origin]), from: origin });
  if (isReserve(origin)) return t("action.drop", { piece: aPiece(origin[0]), to: target });
  if (isPoint(target)) return t("action.traitor_step", { to: target.slice(1) });
  const captured = board[target] && thePiece(board[target]);
  if (origin === TRAITOR) return t("action.traitor_capture", { captured, to: target });
  const piece = thePiece(board[origin]);
  return t(captured ? "action.capture" : "action.move", { piece, captured, from: origin, to: target });
}

/**
 * @param {string} action It must be neither a purchase nor a pass.
 * @param {View} view
 */
function actionText(action, view) {
  const ends = endsOf(action);
  if (ends) return onBoardText(ends, view.position.board);
  const [verb, what] = action.split(":");
  if (verb === "play" || verb === "discard") return t(`action.${verb}`, { title: cardName(Number(what)) });
  if (action === "take:P") return t("action.take_pawns");
  return t(`action.${verb}`, { piece: what && aPiece(what) });
}

/** @param {string[]} pieces */
function purchaseText(pieces) {
  const named = [...new Set(pieces)].map((piece) => {
    const count = pieces.filter((each) => each === piece).length;
    return count > 1 ? t(`action.pieces.${piece}`, { number: count }) : aPiece(piece);
  });
  return t("action.buy", { pieces: list(named) });
}

/**
 * Returns words such as "move the knight from g1 to f3, then buy 2 pawns", which can follow a colon.
 * @param {string[]} actions One player makes these in a row.
 * @param {View} view This is the view before the first action.
 */
export function actionsText(actions, view) {
  /** @type {string[]} */
  const parts = [];
  /** @type {string[]} */
  let bought = [];
  for (const [index, action] of actions.entries()) {
    if (action.startsWith("buy:")) {
      bought.push(action.slice(4));
      if (actions[index + 1]?.startsWith("buy:")) continue;
      parts.push(purchaseText(bought));
      bought = [];
    } else if (action !== "pass") {
      parts.push(actionText(action, view));
      const promotion = endsOf(action)?.target ?? view.promotion;
      view = { ...predict(view, [action], view.actor ?? "white"), promotion };
    } else if (index === 0) {
      // A later pass only says that nothing more is done.
      parts.push(t(`action.pass.${STEPS.find((step) => step === view.decision) ?? "effect"}`));
    }
  }
  return parts.reduce((first, second) => t("action.then", { first, second }));
}

/**
 * Says whether a reason tells what is wrong with the worse line, and not what the better one achieves.
 * @param {Reason} reason
 */
export const isAgainst = ({ code }) => has(`why.against.${code}`);

/**
 * @param {Reason} reason
 * @param {{subject?: string, opponent?: string}} [names] The subject is the better line.
 */
export function reasonText(reason, { subject = t("why.that"), opponent = t("why.opponent") } = {}) {
  const { piece, card, faces, attacker, square } = reason.params;
  return t(`why.${isAgainst(reason) ? "against" : "for"}.${reason.code}`, {
    ...reason.params,
    subject,
    opponent,
    piece: piece && thePiece(String(piece)),
    a_piece: piece && aPiece(String(piece)),
    title: card && cardName(Number(card)),
    faces: either([faces ?? []].flat()),
    attacker:
      attacker === TRAITOR
        ? t("table.king.traitor")
        : attacker && t("table.king.piece", { piece: t(`piece.${attacker}`), square }),
  });
}

/**
 * Gives the reason for a hint or a solution, which is compared with doing nothing.
 * @param {Reason | undefined} reason
 */
export function solutionReason(reason) {
  if (!reason) return "";
  return isAgainst(reason) ? t("why.otherwise", { reason: reasonText(reason) }) : reasonText(reason);
}

/**
 * Returns the opponent's move that a reason warns of, so that the board can show it.
 * @param {Reason | undefined} reason
 */
export const threatOf = (reason) =>
  reason?.consequence?.slice(-1).filter((action) => !action.includes("@")) ?? [];
