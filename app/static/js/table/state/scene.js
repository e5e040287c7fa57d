/**
 * Defines the Scene from which every part of the table is drawn, and the Controls by which a part acts.
 * @import { Color, GameEvent, Live, View } from "../../types.js"
 */

/**
 * A half-made choice lives only in the browser, and ends with the decision.
 * @typedef {object} Choice
 * @property {string} [origin] Names a square, a piece in reserve ("N@") or the traitor ("T").
 * @property {number} [card]
 * @property {boolean} [skipping] The player is being asked whether they really want to pass.
 * @property {string} [risking] The player is being warned of this roll or draw.
 * @property {string} [peek] This step's panel is shown out of turn.
 */

/**
 * @typedef {object} Scene
 * @property {View} view Shows a past moment, or the present with unanswered actions predicted.
 * @property {View} present
 * @property {GameEvent[]} events Lists what led up to `view`, without undone events.
 * @property {boolean} past
 * @property {boolean} triable A piece that is touched in this past moment opens the analysis board.
 * @property {Color} bottom The board is seen from this side.
 * @property {string[]} legal The list is empty unless the viewer can act now.
 * @property {string[]} shortcuts These actions of the third step can be made now. They save first, or end the
 *   buying.
 * @property {string[]} premovable While the opponent decides, the viewer can choose one of these as a premove.
 * @property {string} [premove] This action is played when the viewer's turn begins.
 * @property {{played: boolean}} [premoved] This turn began with a premove, which was played or dropped.
 * @property {import("../../net/wire.js").Rescues} [rescues] These would save the viewer's last king.
 * @property {boolean} mine It is the viewer's decision, though they may be looking at the past.
 * @property {boolean} covered The shared device is being handed over.
 * @property {string} [pending] Names the first action that awaits its answer.
 * @property {string} [waiting] Says what has been sent and is slow to be answered.
 * @property {boolean} tooLate The viewer's last action reached the server after the game had ended.
 * @property {Choice} choice
 * @property {string} [notice] Says why the player's last attempt did not work.
 * @property {string[]} pointed A coach points at these actions.
 * @property {string} [instruction] A coach's words take the place of the table's own.
 * @property {{better: string[], played: string[]}} [suggested] A coach draws these actions on the board.
 * @property {string} [hint] Puts the computer's hint into words.
 * @property {number} [compiled] The server has compiled so many percent of the engine that this game waits for.
 * @property {Live} [live]
 */

/**
 * @typedef {object} Controls
 * @property {(action: string) => void} act Also takes "undo", and "rewind" to undo the whole turn. While
 *   the opponent decides, it sets the premove.
 * @property {() => void} cancelPremove
 * @property {(origin: string, action?: string) => void} tryOut Picks up a piece on the analysis board, or moves it.
 * @property {(kind: string, send: () => Promise<unknown>) => Promise<void>} command Reports progress.
 * @property {(words: import("../../ui/dialog.js").Question, holds: (view: View) => unknown) => Promise<boolean>} confirm
 *   Asks the player, and withdraws the question as soon as `holds` returns false for a new view.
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
export const STEPS = ["move", "trade", "gamble"];
