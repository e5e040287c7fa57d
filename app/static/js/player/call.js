/**
 * Calls the player, on every page, to whatever begins or waits for them in another game, and tells the news of
 * their tournaments.
 * @import { MyGame } from "../net/wire.js"
 * @typedef {"fixture" | "challenge" | "rematch" | "begun" | "turn"} Reason
 * @typedef {object} Call
 * @property {string} id This is the id of the game or the tournament.
 * @property {string} reason It is a game's `Reason`, or a tournament's news.
 * @property {string} key The key tells one call of a game from the next.
 * @property {MyGame} [game]
 * @property {string} [name] This is the tournament's name.
 */

import { load, remove, store } from "../storage/storage.js";
import { ring } from "../table/feedback/sounds.js";
import { pageUrl } from "../ui/dom.js";
import { followGames, openGameId, tournamentNews, watchGames } from "./game-list.js";
import { mayHavePlayer } from "./me.js";

/** @type {MyGame[]} */
let games = [];
/** @type {Set<string> | undefined} These calls were waiting already when the page loaded. */
let old;
/** @type {{link?: string, delayMs: number}} */
let leads = { delayMs: 0 };
let [leaving, hasCalled, isHeld] = [0, false, false];

const againstComputer = (/** @type {MyGame} */ { players }) =>
  Object.values(players).some(({ computer }) => computer);

/**
 * Returns the game's call in a list, which is empty if there is none.
 * @param {MyGame} game
 * @returns {Call[]}
 */
function callOf(game) {
  const { status, waiting, you, turn_number, time_control } = game;
  /** @type {(reason: Reason, key?: string) => Call[]} */
  const call = (reason, key = reason) => [{ id: game.id, game, reason, key }];
  if (status === "waiting") return waiting ? call(you ? "fixture" : "challenge") : [];
  if (status === "over") return waiting ? call("rematch", `rematch ${game.updated_at}`) : [];
  // The computer can wait, but a clock does not.
  if (againstComputer(game) && !time_control?.initial && !game.fixture) return [];
  // Nobody needs to be told that their own game against the computer has begun.
  const isNews = !againstComputer(game) || game.fixture;
  if (waiting && turn_number <= 2 && isNews) return call("begun", `turn ${turn_number}`);
  // A table that is open anywhere tells of the turn by itself.
  if (waiting) return game.at_table ? [] : call("turn", `turn ${turn_number}`);
  return turn_number === 1 && isNews ? call("begun") : [];
}

const nameOf = (/** @type {Call} */ { id, key }) => `${id} ${key}`;

/**
 * Returns what any tab has noted of the call: `rung`, `dismissed`, or `watched` while its table is in view.
 * @param {Call} call
 * @returns {string | undefined}
 */
function stateOf({ id, key, reason }) {
  const noted = load(`call:${id}`);
  if (noted?.state === "watched") return reason === "begun" || noted.key === key ? "watched" : undefined;
  return noted?.key === key ? noted.state : undefined;
}

/**
 * @param {Call} call
 * @param {"rung" | "dismissed" | "watched"} state
 */
function note(call, state) {
  if (stateOf(call) !== state) store(`call:${call.id}`, { key: call.key, state });
}

/** An urgent call lasts until it is answered or dismissed. A slow game's turn calls only as it arrives. */
const isUrgent = (/** @type {Call} */ { game }) =>
  game?.status !== "playing" || Boolean(game.time_control?.initial);

/** Keeps other tabs from calling to this table while it is in view. Afterwards only urgent calls return. */
function noteThisTable(isInView = !document.hidden) {
  const [call] = games.filter(({ id }) => id === openGameId).flatMap(callOf);
  if (call && !isUrgent(call)) note(call, "dismissed");
  else if (call && isInView) note(call, "watched");
  else if (!isInView && load(`call:${openGameId}`)?.state === "watched") remove(`call:${openGameId}`);
}

/**
 * Goes to the tournament's next game. A hidden tab stays where it is, because opening the game takes the
 * seat.
 * @param {Call[]} calls
 */
function leadOn(calls) {
  const next = calls.find(({ game, reason }) => reason === "fixture" && game?.fixture?.link === leads.link);
  if (!next || document.hidden) {
    clearTimeout(leaving);
    leaving = 0;
  } else leaving ||= setTimeout(() => location.assign(pageUrl(`g/${next.id}`)), leads.delayMs);
}

async function update() {
  noteThisTable();
  if (isHeld) return;
  const all = games.filter(({ id }) => id !== openGameId).flatMap(callOf);
  leadOn(all);
  for (const { id, name, news } of tournamentNews()) {
    const call = { id, name, reason: news, key: news };
    // The tournament's own page tells its news.
    if (!location.pathname.endsWith(`/t/${id}`)) all.push(call);
    else if (!document.hidden) note(call, "dismissed");
  }
  const due = all
    .filter((call) => (stateOf(call) ? stateOf(call) === "rung" : isUrgent(call) || !old?.has(nameOf(call))))
    .sort((a, b) => Number(isUrgent(b)) - Number(isUrgent(a)));
  hasCalled ||= due.length > 0;
  if (!hasCalled) return;
  if (due.some((call) => !stateOf(call))) ring();
  for (const call of due) note(call, "rung");
  const { showCall } = await import("./call-banner.js");
  await showCall(due, () => {
    note(due[0], "dismissed");
    refresh();
  });
}

const refresh = () => update().catch(() => {});

export function listenForCalls() {
  watchGames((all) => {
    games = all;
    if (mayHavePlayer()) old ??= new Set(games.flatMap(callOf).map(nameOf));
    refresh();
  });
  followGames();
  document.addEventListener("visibilitychange", refresh);
  addEventListener(
    "storage",
    ({ key }) => key?.includes(":call:") && !key.endsWith(`:${openGameId}`) && refresh(),
  );
  addEventListener("pagehide", () => noteThisTable(false));
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) isHeld = false;
  });
}

/**
 * Holds back or releases all calls. A page that is about to go to a game must not call to that game too.
 * @param {boolean} held
 */
export function holdCalls(held) {
  isHeld = held;
  refresh();
}

/**
 * Lets the call to a tournament's next game lead there by itself.
 * @param {string | undefined} link This is the tournament's page. Undefined turns the leading off.
 * @param {number} [delayMs] The delay lets the player see how the last game ended.
 */
export function goWhenPaired(link, delayMs = 0) {
  if (link === leads.link) return;
  leads = { link, delayMs };
  refresh();
}

/**
 * Tells the table of the first other game against a person in which the player must decide.
 * @param {(next: import("../types.js").Live["next"]) => void} changed
 */
export function watchNextGame(changed) {
  let told = "";
  watchGames((all) => {
    const waiting = all.filter(
      (game) =>
        game.id !== openGameId &&
        game.waiting &&
        game.you &&
        game.status !== "over" &&
        !againstComputer(game),
    );
    const ids = waiting.map(({ id }) => id).join();
    if (ids !== told) changed(waiting[0] && { id: waiting[0].id, count: waiting.length });
    told = ids;
  });
}
