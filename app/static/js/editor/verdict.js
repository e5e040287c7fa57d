/**
 * Puts the server's verdict on a position into words.
 * @import { CheckedSetup, PositionProblem } from "../net/wire.js"
 */

import { firstTurnWarning } from "../house-rules/form.js";
import { has, t } from "../i18n.js";
import { el, icon } from "../ui/dom.js";

/** @param {PositionProblem} problem */
function problemText({ code, params, message }) {
  const field = String(params.field);
  if (code === "malformed") {
    // The form cannot produce a malformed position, so the fault is in the typed text.
    const part = /hand|discards/.test(field)
      ? "cards"
      : /reserve|captured/.test(field)
        ? "pieces"
        : field.split(".")[0];
    return has(`editor.text.${part}`) ? t(`editor.text.${part}`) : message;
  }
  const number = field.match(/money|value/) ?? "count";
  return t(`editor.problem.${code}`, {
    ...params,
    what: t(`editor.number.${number}`),
    color: params.color && t(`color.${params.color}`),
    piece: params.piece && t(`piece.${params.piece}`),
  });
}

/** @param {CheckedSetup} checked */
export function verdictOf({ problems, first_turn_win }) {
  if (problems.length > 0) {
    const items = [...new Set(problems.map(problemText))].map((text) => el("li", {}, text));
    return el("ul", { class: "notice danger", tabindex: 0 }, ...items);
  }
  if (first_turn_win) return el("p", { class: "notice warning" }, firstTurnWarning(first_turn_win));
  return el("p", { class: "notice primary" }, icon("check"), " ", t("editor.ready"));
}
