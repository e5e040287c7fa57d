/**
 * Remembers which puzzles have been solved, here and on the player's other devices, and picks the next one.
 * @import { ListedPuzzle, SolvedPuzzles } from "../net/wire.js"
 * @typedef {"solved" | "missed" | "due"} Outcome A missed puzzle is due once its turn has come again.
 */

import { request } from "../net/api.js";
import { mayHavePlayer } from "../player/me.js";
import { load, store } from "../storage/storage.js";

const KEY = "puzzles";
const DAYS = "puzzle-days";
const PATH = "api/me/puzzles";
const DIFFICULTIES = ["easy", "medium", "hard"];

/** @returns {Record<string, Outcome>} */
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
  send({ outcomes: { [id]: outcome }, days: [] });
}

/** @returns {number[]} */
const solvedDays = () => [load(DAYS) ?? []].flat();

/**
 * Notes that the daily puzzle was solved on its day, at whichever try.
 * @param {number} day It counts from 1970, in UTC.
 */
export function rememberDay(day) {
  store(DAYS, [...new Set([...solvedDays(), day])]);
  send({ outcomes: {}, days: [day] });
}

/**
 * Counts the days in a row on which the daily puzzle was solved. Today's may still be to come.
 * @param {number} today
 */
export function streakOn(today) {
  const days = new Set(solvedDays());
  const last = days.has(today) ? today : today - 1;
  let count = 0;
  while (days.has(last - count)) count++;
  return { count, isDone: days.has(today) };
}

/**
 * Tells the server. If that fails, the next exchange makes up for it.
 * @param {SolvedPuzzles} body
 */
async function send(body) {
  if (mayHavePlayer()) await request("PATCH", PATH, { body }).catch(() => {});
}

/** Adds the progress that the server has to this browser's, and the other way round. */
export async function exchangeProgress() {
  /** @type {SolvedPuzzles | false | undefined} */
  const theirs = mayHavePlayer() && (await request("GET", PATH, { retries: 0 }).catch(() => undefined));
  if (!theirs) return;
  const isNews = (/** @type {[string, unknown]} */ [id, outcome]) =>
    !theirs.outcomes[id] || (outcome === "solved" && theirs.outcomes[id] !== outcome);
  const news = Object.entries(outcomes()).filter(isNews);
  const days = solvedDays().filter((day) => !theirs.days.includes(day));
  store(KEY, { ...theirs.outcomes, ...Object.fromEntries(news) });
  store(DAYS, [...theirs.days, ...days]);
  if (news.length + days.length > 0) await send({ outcomes: Object.fromEntries(news), days });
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
