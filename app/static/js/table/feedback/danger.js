/**
 * Says who attacks the player's king, and what can be done about it.
 * @import { Scene } from "../state/scene.js"
 */

import { either, list, t } from "../../i18n.js";
import { endsOf, TRAITOR } from "../state/notation.js";
import { threatsIn } from "../state/threats.js";

/** @param {Scene} scene */
export function attackText(scene) {
  const origins = new Set(threatsIn(scene).onOwnKing.flatMap((capture) => endsOf(capture)?.origin ?? []));
  // The traitor comes first, since its words begin with a capital article.
  const attackers = [...origins].sort().map((square) => {
    if (square === TRAITOR) return t("table.king.traitor");
    return t("table.king.piece", {
      piece: t(`piece.${scene.view.position.board[square].toUpperCase()}`),
      square,
    });
  });
  return t("table.king.attacked", { attackers: list(attackers), count: attackers.length });
}

/**
 * Lists the answers that exist. The die is named only where nothing else is sure to help.
 * @param {Scene} scene
 */
export function answersText({ view, rescues }) {
  const { answers = [], faces = [] } = rescues ?? {};
  const ways = [
    ...(view.hints?.undo ? [t("table.king.answer.undo")] : []),
    ...answers.map((answer) => t(`table.king.answer.${answer}`)),
  ];
  if (answers.length === 0 && faces.length > 0)
    ways.push(t("table.king.answer.die", { faces: either(faces) }));
  return ways.length > 0 ? t("table.king.answers", { ways: either(ways) }) : "";
}
