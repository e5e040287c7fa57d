/**
 * Shows My games on the home page, with those that wait for the player first.
 * @import { Listed } from "../player/game-list.js"
 */

import { t } from "../i18n.js";
import { challenge } from "../lobby/meeting.js";
import { request } from "../net/api.js";
import { followGames, newestFirst, refreshGames, watchGames } from "../player/game-list.js";
import { drawGames, standing, updateTimes } from "../player/game-rows.js";
import { currentPlayer } from "../player/me.js";
import { moveSeats } from "../player/moving-seats.js";
import { withTokenGames } from "../player/token-games.js";
import { allSeats, otherColor } from "../storage/seats.js";
import { toastError } from "../ui/dialog.js";
import { byId, el, icon, pageUrl, required } from "../ui/dom.js";
import { showReminders } from "./reminders.js";

const SHOWN_AT_LEAST = 6;
// No socket tells of games that are held by token, so they are polled.
const REFRESH_MS = 15_000;
const ORDER = ["mine", "theirs", "waiting", "damaged", "over"];

/** Sorts the games by standing. The player's unfinished ones keep the order that the server gave them. */
function inOrder(/** @type {Listed[]} */ games) {
  const rank = (/** @type {Listed} */ game) => ORDER.indexOf(standing(game));
  const byTime = (/** @type {Listed} */ a, /** @type {Listed} */ b) =>
    standing(a) === "over" || (a.stored && b.stored) ? newestFirst(a, b) : 0;
  return games.sort((a, b) => rank(a) - rank(b) || byTime(a, b));
}

/** @param {Listed} game */
function actionOf(game) {
  const { id, status, waiting, you, players } = game;
  if (waiting && (status === "over" || !you)) {
    const [path, body] = you ? ["rematch", { answer: "decline" }] : ["decline", undefined];
    const onclick = () => request("POST", `api/games/${id}/${path}`, { body }).catch(toastError);
    // The button is named by its game, so that the input guard notices when another takes its place.
    const decline = { class: "button quiet", "data-action": `decline-${id}`, onclick };
    return el("button", decline, t("home.games.decline"));
  }
  const opponent = you && players[otherColor(you)];
  if (!opponent?.id) return undefined;
  const [opponentId, name] = [opponent.id, opponent.name || t("player.nameless")];
  const look = (/** @type {string} */ label) => ({
    class: "button quiet icon-only",
    title: label,
    "aria-label": label,
  });
  const onclick = () => challenge(opponentId, game);
  return el(
    "span",
    { class: "row-actions" },
    status === "over" &&
      el("button", { ...look(t("lobby.challenge_named", { name })), onclick }, icon("rematch")),
    el("a", { ...look(t("player.profile_of", { name })), href: pageUrl(`p/${opponentId}`) }, icon("user")),
  );
}

export function showMyGames() {
  const [section, problem, archive] = ["my-games", "games-failed", "finished-games"].map(byId);
  const list = required("ul", HTMLElement, section);
  let [asked, hasMovedSeats] = [0, false];

  /** @param {boolean} failed */
  function finish(failed) {
    problem.hidden = !failed;
    section.hidden = list.children.length === 0 && !failed;
    // Seats move only now, because the list needs their tokens to find their rematches.
    if (!hasMovedSeats) moveSeats().catch(() => {});
    hasMovedSeats = true;
  }

  /** @param {Listed[]} own */
  async function show(own) {
    const turn = ++asked;
    const games = await withTokenGames(own).then(inOrder, () => undefined);
    if (turn !== asked) return;
    if (games) {
      const current = games.filter((game) => standing(game) !== "over").length;
      drawGames(list, games.slice(0, Math.max(current, SHOWN_AT_LEAST)), actionOf);
      archive.hidden = !games.some((game) => game.status === "over");
      showReminders(own);
    }
    finish(!games);
  }

  watchGames(show, () => finish(true));
  followGames(SHOWN_AT_LEAST);
  // The list must not wait for the socket.
  currentPlayer().then(refreshGames, refreshGames);
  document.addEventListener("visibilitychange", () => document.hidden || refreshGames());
  setInterval(() => document.hidden || allSeats().length === 0 || refreshGames(), REFRESH_MS);
  setInterval(() => updateTimes(list), 1000);
}
