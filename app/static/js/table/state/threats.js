/**
 * Selects the threats that the player wants to be warned of.
 * @import { Scene } from "./scene.js"
 */

import { colorOf } from "../../board/artwork.js";
import { setting } from "../../storage/settings.js";

/** @param {Pick<Scene, "view">} scene */
export function threatsIn({ view }) {
  const shown = view.status === "playing" && setting("kingWarning") ? view.threats : undefined;
  const { kings = [], captures = [], after_flip: afterFlip = [] } = shown ?? {};
  const own = (/** @type {string} */ square) => colorOf(view.position.board[square]) === view.you;
  return {
    kings,
    captures,
    afterFlip,
    onOwnKing: captures.filter((capture) => own(capture.slice(-2))),
    lastKingOpen: Boolean(shown && view.hints?.last_king_open),
    ownKing: kings.some(own),
    ownKingAfterFlip: afterFlip.some(own),
  };
}
