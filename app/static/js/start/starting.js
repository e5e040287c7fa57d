/**
 * Starts a game, and goes to it.
 * @typedef {import("./terms.js").Terms & {name?: string, blackName?: string, position?: object, opening?: string[]}} Settings
 */

import { randomId, request } from "../net/api.js";
import { createGame, createGameForTwo } from "../seating/joining.js";
import { setPreference } from "../storage/preferences.js";
import { seatPath } from "../storage/seats.js";
import { pageUrl } from "../ui/dom.js";
import { rememberTerms } from "./terms.js";

const MAX_TRIES = 10;
const page = document.body;

/** @param {Settings} settings */
async function playAnyone(settings) {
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
 * @param {string} opponent
 * @param {Settings} settings
 */
function seatAgainst(opponent, { name, blackName, color = "random", clock, options, position, ...flags }) {
  // The same wish must read the same from every button, or it could not be repeated after a lost answer.
  const [rated, listed] = [flags.rated || undefined, flags.public || undefined];
  const settings = { name, color, clock, options, position, rated, public: listed };
  if (opponent === "here") return createGameForTwo(settings, blackName);
  if (opponent === "anyone") return playAnyone(settings);
  const [level, player] = opponent.split(":");
  return createGame({ ...settings, computer: Number(level) || undefined, opponent: player });
}

/**
 * Plays the actions with which a position's turn had begun, if that turn is the player's and the game runs.
 * @param {string} gameId
 * @param {string[]} actions
 */
async function playOpening(gameId, actions) {
  const { version, legal } = await request("GET", `api/games/${gameId}`);
  if (legal)
    await request("POST", `api/games/${gameId}/actions`, { body: { id: randomId(), version, actions } });
}

/**
 * Starts the game unless another is being started, and remembers its terms.
 * @param {string} opponent It is `friend`, `here`, `anyone`, `player:ID`, or the computer's level.
 * @param {Settings} settings
 */
export async function startGame(opponent, settings) {
  if (page.classList.contains("starting")) return;
  page.classList.add("starting");
  try {
    const seat = await seatAgainst(opponent, settings);
    // The game exists by now, so whatever is missing of the opening can be played there.
    if (settings.opening?.length) await playOpening(seat.id, settings.opening).catch(() => {});
    if (!settings.position) {
      rememberTerms({ ...settings, public: undefined });
      // A player's id is not kept, so that nothing of them remains here if they erase themselves.
      setPreference("opponent", opponent.split(":")[0]);
    }
    location.assign(pageUrl(seatPath(seat)));
  } catch (error) {
    page.classList.remove("starting");
    throw error;
  }
}

// The Back button brings the page back as it was left.
addEventListener("pageshow", () => page.classList.remove("starting"));
