/**
 * What every part of the table is drawn from, and what it may ask the table to do.
 * @import { Color, GameEvent, Live, View } from "../../types.js"
 */

/**
 * A half-made choice. It lives in the browser only, and ends with the decision.
 * @typedef {object} Choice
 * @property {string} [origin] A square, "N@" for a piece in reserve, or "T" for the traitor.
 * @property {number} [card]
 * @property {boolean} [skipping] The player is being asked whether they really want to pass.
 * @property {string} [risking] The roll or draw that the player is being warned of.
 * @property {string} [peek] The step whose panel is shown out of turn.
 */

/**
 * @typedef {object} Scene
 * @property {View} view What is shown: the present with an unanswered action predicted, or a past moment.
 * @property {View} present
 * @property {GameEvent[]} events The shown game's events, without the undone ones.
 * @property {boolean} past
 * @property {Color} bottom The side from which the board is seen.
 * @property {string[]} legal Empty unless the viewer can act now.
 * @property {string[]} shortcuts The third step's actions that also end the buying.
 * @property {boolean} mine It is the viewer's decision, though they may be looking at the past.
 * @property {boolean} covered The shared device is being handed over.
 * @property {string} [pending] The first action that awaits its answer.
 * @property {string} [waiting] Says what has been sent and is slow to be answered.
 * @property {boolean} tooLate The viewer's last action reached the server after the game had ended.
 * @property {Choice} choice
 * @property {string} [notice] Why the last thing that the player tried did not work.
 * @property {string[]} pointed Actions that a coach points at.
 * @property {{better: string[], played: string[]}} [suggested] Actions that a coach draws.
 * @property {string} [hint] The computer's hint in words.
 * @property {Live} [live]
 */

/**
 * @typedef {object} Controls
 * @property {(action: string) => void} act Also takes "undo", and "rewind" for all of this turn.
 * @property {(kind: string, send: () => Promise<unknown>) => Promise<void>} command Shows its progress.
 * @property {(words: import("../../dialog.js").Question, holds: (view: View) => unknown) => Promise<boolean>} confirm
 *   Asks the player, and takes the question back as soon as `holds` is false of the game.
 * @property {(choice: Choice) => void} choose
 * @property {(text: string) => void} say
 * @property {(task: () => Promise<unknown>) => Promise<void>} attempt Says why if the task fails.
 * @property {() => Promise<void>} askForHint
 * @property {() => void} uncover
 * @property {() => void} flip
 * @property {() => View} present
 * @property {() => Promise<void>} [openReplay]
 * @property {() => Promise<void>} [showAgain] Plays the last turn on the board once more.
 * @property {(id: string) => void} [goToRematch]
 */

/** @type {Color[]} */
export const COLORS = ["white", "black"];
export const PIECES = ["P", "N", "B", "R", "Q", "K"];

/** @param {Color} color */
export const other = (color) => (color === "white" ? "black" : "white");
