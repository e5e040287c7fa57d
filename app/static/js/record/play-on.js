/**
 * Offers to go on with a game that was typed beside a board, and has no result yet.
 * @import { Moment } from "../replay/moments.js"
 */

import { t } from "../i18n.js";
import { openStartSheet } from "../start/sheet.js";
import { refusalText } from "../table/feedback/wording.js";
import { toast } from "../ui/dialog.js";
import { el, icon } from "../ui/dom.js";
import { positionIn } from "./upload.js";

/**
 * Fetches the position at the start of the record's last turn. If that turn has begun, it takes the next one,
 * provided that the record is legal that far.
 * @param {Moment[]} moments
 * @param {Blob} file
 */
function positionToPlay(moments, file) {
  const { view, actions } = moments[moments.length - 1];
  const turn = view.turn_number;
  const hasBegun = moments.some((moment) => moment.view.turn_number === turn && moment.actions < actions);
  return hasBegun ? positionIn(file, turn + 1).catch(() => positionIn(file, turn)) : positionIn(file, turn);
}

/**
 * @param {Moment[]} moments
 * @param {Blob} file
 */
export function playOnButton(moments, file) {
  async function open() {
    const { position, options, dealt } = await positionToPlay(moments, file);
    const note = dealt > 0 ? t("record.dealt", { count: dealt }) : undefined;
    await openStartSheet({
      title: t("editor.play"),
      note,
      terms: { color: position.turn, options, rated: false },
      position,
    });
  }
  const onclick = () => open().catch((error) => toast(refusalText(error)));
  return el(
    "button",
    { type: "button", class: "button primary", onclick },
    icon("play"),
    t("record.play_on"),
  );
}
