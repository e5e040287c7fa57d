/**
 * Remembers which puzzles this browser has solved, and picks the next one.
 * @import { ListedPuzzle } from "../net/wire.js"
 * @typedef {"solved" | "missed" | "due"} Outcome A missed puzzle is due once its turn has come again.
 */

import { load, store } from "../storage/storage.js";

const KEY = "puzzles";
const DIFFICULTIES = ["easy", "medium", "hard"];

/** @returns {Record<string, Outcome | undefined>} */
export const outcomes = () => Object(load(KEY));

/**
 * A puzzle that was solved once stays solved, and a missed one cannot be solved before it is due. This goes
 * by what is stored at this moment, so it holds over a reload and in every tab.
 * @param {string} id
 * @param {Outcome} outcome
 */
export function remember(id, outcome) {
  const known = outcomes();
  if (known[id] === "solved" || (known[id] === "missed" && outcome === "solved")) return;
  store(KEY, { ...known, [id]: outcome });
}

/**
 * Returns the puzzles that a query asks for, the easy ones first, or all puzzles if none matches.
 * @param {ListedPuzzle[]} puzzles
 * @param {string} query
 */
export function selection(puzzles, query) {
  const asked = new URLSearchParams(query);
  const names = /** @type {const} */ (["theme", "difficulty"]);
  const chosen = puzzles.filter((each) =>
    names.every((name) => !asked.has(name) || asked.get(name) === each[name]),
  );
  const rank = (/** @type {ListedPuzzle} */ { difficulty }) => DIFFICULTIES.indexOf(difficulty);
  return [...(chosen.length > 0 ? chosen : puzzles)].sort((one, other) => rank(one) - rank(other));
}

/** @param {ListedPuzzle[]} puzzles */
export function countSolved(puzzles) {
  const known = outcomes();
  return puzzles.filter(({ id }) => known[id] === "solved").length;
}

/**
 * Picks a new puzzle, or else another one that was missed, or else simply the next.
 * @param {ListedPuzzle[]} puzzles
 * @param {string} [currentId]
 */
export function nextOf(puzzles, currentId) {
  const known = outcomes();
  const after = puzzles.findIndex(({ id }) => id === currentId) + 1;
  const inTurn = [...puzzles.slice(after), ...puzzles.slice(0, after)];
  return (
    puzzles.find(({ id }) => !known[id] && id !== currentId) ??
    inTurn.find(({ id }) => known[id] !== "solved" && id !== currentId) ??
    inTurn[0]
  );
}
