/** Starts a game without a link, against anyone, or against one player. */

import { createGame } from "../seating/joining.js";
import { toastError } from "../ui/dialog.js";
import { pageUrl } from "../ui/dom.js";

const MAX_TRIES = 10;
let challenging = false;

/** @param {Parameters<typeof createGame>[0]} settings */
export async function playAnyone(settings) {
  for (let tries = 1; ; tries++) {
    try {
      return await createGame({ ...settings, public: undefined }, false, "api/lobby/match");
    } catch (error) {
      const gone = ["game_full", "game_over"].includes(Object(error).code);
      if (!gone || tries === MAX_TRIES) throw error;
    }
  }
}

/**
 * Challenges the player with the id `opponent`, and goes to the challenge's page.
 * @param {string} opponent
 * @param {{time_control?: object, rated?: boolean}} [earlier] The challenge copies this game's terms.
 */
export async function challenge(opponent, { time_control, rated } = {}) {
  if (challenging) return;
  challenging = true;
  try {
    const { id } = await createGame({ opponent, clock: time_control, rated });
    location.assign(pageUrl(`g/${id}`));
  } catch (error) {
    challenging = false;
    toastError(error);
  }
}

// The Back button brings the page back as it was left.
addEventListener("pageshow", () => {
  challenging = false;
});
