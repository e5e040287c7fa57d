/**
 * Asks the server where a line of actions leads, and keeps the side lines of a game.
 * @import { AnalysedLine } from "../net/wire.js"
 * @import { Color, View } from "../types.js"
 */

import { request } from "../net/api.js";

/**
 * Every line of a game starts as the game did, and so counts its actions from the same beginning.
 * @typedef {object} Game
 * @property {{options?: unknown, rules?: number, position?: unknown}} start
 * @property {string[]} actions These were played in the game itself.
 * @property {View["players"]} players
 * @property {Color} [you]
 */

/**
 * @param {View} first This is the view with which the game's history begins.
 * @param {string[]} actions
 * @returns {Game}
 */
export const gameOf = ({ options, rules, start, players, you }, actions) => ({
  start: { options, rules: rules.edition, position: start },
  actions,
  players,
  you,
});

/**
 * @param {Game} game
 * @param {string[]} actions
 * @param {{since?: number, search?: boolean}} [wish]
 * @returns {Promise<AnalysedLine>}
 */
export const fetchLine = (game, actions, { since = actions.length, search = false } = {}) =>
  request("POST", "api/analysis", {
    body: { ...game.start, actions, since, search },
    retries: search ? 0 : 3,
  });

/**
 * Makes the server's view one that a table can show. A table knows only players as actors.
 * @param {Game} game
 * @param {AnalysedLine} line
 */
export function viewOf({ players }, { view }) {
  const whileChanceActs = view.actor === "chance" && {
    actor: undefined,
    legal: undefined,
    you: view.position.turn,
  };
  return /** @type {View} */ ({ ...view, ...whileChanceActs, id: "", players });
}

/**
 * Counts the actions with which two lines begin alike.
 * @param {string[]} one
 * @param {string[]} other
 */
export function sharedLength(one, other) {
  const index = one.findIndex((action, place) => action !== other[place]);
  return index < 0 ? one.length : index;
}

/** @type {(line: string[], beginning: string[]) => boolean} */
export const beginsWith = (line, beginning) => sharedLength(beginning, line) === beginning.length;

/** @param {string[]} played These are the game's own actions. */
export function createSideLines(played) {
  /** @type {string[][]} */
  let lines = [];
  return {
    all: () => lines,

    /**
     * Returns the whole line to which these actions belong, and keeps them if they make a new one.
     * @param {string[]} actions
     * @param {string[]} current Where several lines begin with the actions, this one is preferred.
     */
    through(actions, current) {
      const known = [current, played, ...lines].find((line) => beginsWith(line, actions));
      if (!known) lines = [...lines.filter((line) => !beginsWith(actions, line)), actions];
      return known ?? actions;
    },
  };
}
