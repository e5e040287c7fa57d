/**
 * Selects the threats that the player wants to be warned of.
 * @import { Scene } from "./scene.js"
 */

import { colorOf } from "../../board/artwork.js";
import { preference } from "../../storage/preferences.js";

export const warningsWanted = () => preference("kingWarning", true);

/** @param {Pick<Scene, "view">} scene */
export function threatsIn({ view }) {
  const shown = view.status === "playing" && warningsWanted() ? view.threats : undefined;
  const { kings = [], captures = [], after_flip: afterFlip = [] } = shown ?? {};
  const own = (/** @type {string} */ square) => colorOf(view.position.board[square]) === view.you;
  return {
    kings,
    captures,
    afterFlip,
    ownKing: kings.some(own),
    ownKingAfterFlip: afterFlip.some(own),
  };
}
