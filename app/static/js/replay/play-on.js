/**
 * Provides "Play from here", which opens the editor at the beginning of the turn that is shown.
 * @import { TurnPosition } from "../net/wire.js"
 * @import { Moment } from "./moments.js"
 * @typedef {(turn: number) => Promise<TurnPosition>} PositionAt
 */

import { linkTo } from "../house-rules/words.js";
import { t } from "../i18n.js";
import { refusalText } from "../table/feedback/wording.js";
import { toast } from "../ui/dialog.js";
import { toolButton } from "./panel.js";

/**
 * Fetches the position at the start of the shown turn. If an unfinished record ends within that turn, it
 * takes the next turn instead, provided that the record is legal that far.
 * @param {Moment[]} moments
 * @param {number} index
 * @param {PositionAt} positionAt
 */
function positionToPlay(moments, index, positionAt) {
  const { view, actions } = moments[index];
  const turn = view.turn_number;
  const isUnfinished = index === moments.length - 1 && (view.result?.reason ?? "unfinished") === "unfinished";
  const hasBegun = moments.some((moment) => moment.view.turn_number === turn && moment.actions < actions);
  return isUnfinished && hasBegun ? positionAt(turn + 1).catch(() => positionAt(turn)) : positionAt(turn);
}

/**
 * @param {Moment[]} moments
 * @param {() => number} index Returns the index of the moment that is shown.
 * @param {PositionAt} positionAt
 * @param {string} [tone]
 */
export function playOnButton(moments, index, positionAt, tone) {
  async function run() {
    try {
      const { text, options_text, dealt } = await positionToPlay(moments, index(), positionAt);
      location.assign(
        linkTo("editor", { position: text, rules: options_text, dealt, side: moments[0].view.you }),
      );
    } catch (error) {
      toast(refusalText(error));
    }
  }
  return toolButton({ name: "play-on", label: t("replay.play_on"), symbol: "move", run, tone });
}
