/**
 * Writes a line briefly enough for one row, such as "Knight g1–f3, save, roll". A long one has the pieces'
 * letters for their names.
 * @import { View } from "../types.js"
 */

import { isPoint } from "../board/geometry.js";
import { t } from "../i18n.js";
import { cardName } from "../table/feedback/wording.js";
import { endsOf, isReserve, TRAITOR } from "../table/state/notation.js";

const MOST_NAMED = 4;

/**
 * @param {string} action
 * @param {Record<string, string>} board It is moved on by the action. A piece that it lacks goes unnamed.
 * @param {boolean} byLetter
 */
function brief(action, board, byLetter) {
  const { origin, target } = endsOf(action) ?? {};
  const name = (/** @type {string | undefined} */ letter) =>
    letter ? t(`piece.${letter.toUpperCase()}${byLetter ? ".letter" : ""}`) : "";
  if (origin && target) {
    if (origin === TRAITOR)
      return `${t("board.brief.traitor")} ${isPoint(target) ? `→ ${target.slice(1)}` : `× ${target}`}`;
    const [piece, victim] = [isReserve(origin) ? origin[0] : board[origin], board[target]];
    board[target] = piece;
    delete board[origin];
    return `${name(piece)} ${isReserve(origin) ? "@ " : origin + (victim ? "×" : "–")}${target}`.trim();
  }
  const [verb, what = ""] = action.split(":");
  const named = /^(play|discard|card)$/.test(verb)
    ? cardName(Number(what))
    : /^[A-Z]$/.test(what)
      ? name(what)
      : what;
  return t(`board.brief.${verb}`, { what: named });
}

/**
 * @param {string[]} actions
 * @param {View["position"]["board"]} [before]
 */
export function briefText(actions, before = {}) {
  const board = { ...before };
  // A later pass only says that nothing more is done.
  const parts = actions
    .filter((action, index) => index === 0 || action !== "pass")
    .map((each) => brief(each, board, actions.length > MOST_NAMED));
  const text = parts
    .flatMap((part, index) => {
      let times = 1;
      while (parts[index + times] === part) times++;
      return part === parts[index - 1] ? [] : times > 1 ? `${part} ×${times}` : part;
    })
    .join(", ");
  return text.replace(/^\p{Ll}(?!\d)/u, (letter) => letter.toUpperCase());
}
