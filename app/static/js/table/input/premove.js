/**
 * Holds the move that a player has chosen in advance, and plays it when their turn begins.
 * @import { Live, View } from "../../types.js"
 * @import { Scene } from "../state/scene.js"
 */

import { setting } from "../../storage/settings.js";
import { play } from "../feedback/sounds.js";
import { originsOf } from "../state/notation.js";
import { premovesIn } from "../state/premoves.js";

/**
 * @param {Live | undefined} live
 * @param {(action: string) => void} act
 */
export function createPremove(live, act) {
  /** @type {string | undefined} */
  let chosen;
  /** @type {{played: boolean, turn: number} | undefined} */
  let outcome;

  /** @param {View} view */
  function choices(view) {
    const waits = view.status === "playing" && !view.legal;
    return live && waits && !live.seat?.otherToken && setting("premoves") ? premovesIn(view) : [];
  }

  return {
    /** @param {string} [action] Leave it out to cancel the premove. */
    choose(action) {
      chosen = action;
    },

    /**
     * @param {View} view
     * @returns {Pick<Scene, "premovable" | "premove" | "premoved">}
     */
    shownIn: (view) => ({
      premovable: choices(view),
      premove: setting("premoves") ? chosen : undefined,
      premoved: view.legal && outcome?.turn === view.turn_number ? outcome : undefined,
    }),

    /**
     * Says whether a piece that was picked up in advance can stay in the player's hand in a new view.
     * @param {string} origin
     * @param {View} view
     */
    keeps: (origin, view) =>
      originsOf(view.legal && view.decision === "move" ? view.legal : choices(view)).includes(origin),

    /**
     * Plays the premove once the player's turn has begun, unless it is not legal or the last king is attacked.
     * @param {View} view
     */
    playIfDue({ legal, hints, decision, result, turn_number }) {
      const action = chosen;
      // A player who is asked to buy has moved in another tab.
      if (!action || !(result || (legal && (decision === "move" || decision === "trade")))) return;
      chosen = undefined;
      if (decision !== "move" || !setting("premoves")) return;
      outcome = { played: !hints?.last_king_open && Boolean(legal?.includes(action)), turn: turn_number };
      if (outcome.played) act(action);
      else play("refused");
    },
  };
}
