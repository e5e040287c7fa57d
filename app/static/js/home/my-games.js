/**
 * Shows My games on the home page, with those that wait for the player first.
 * @import { Listed } from "../player/game-list.js"
 */

import { rememberFairness } from "../fairness/notes.js";
import { houseRules } from "../house-rules/words.js";
import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { holdCalls } from "../player/call.js";
import { colorOf, followGames, newestFirst, refreshGames, watchGames } from "../player/game-list.js";
import { drawGames, standing, updateTimes } from "../player/game-rows.js";
import { currentPlayer } from "../player/me.js";
import { moveSeats } from "../player/moving-seats.js";
import { withTokenGames } from "../player/token-games.js";
import { joinGame } from "../seating/joining.js";
import { challenge } from "../start/sheet.js";
import { allSeats, otherColor } from "../storage/seats.js";
import { toastError } from "../ui/dialog.js";
import { byId, el, icon, pageUrl } from "../ui/dom.js";
import { createPlayAgain } from "./play-again.js";
import { showReminders } from "./reminders.js";

// The latest results are shown too, because a game can end while the player is away.
const FINISHED_SHOWN = 2;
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

/** Takes the seat. House rules and a set-up position are not in the list, so their page shows them first. */
async function accept(/** @type {Listed} */ game) {
  const view = await request("GET", `api/games/${game.id}`);
  if (!view.start && houseRules(view.options).length === 0) {
    rememberFairness(game.id, view.fairness);
    await joinGame(game.id, colorOf(game));
  }
  holdCalls(true);
  location.assign(pageUrl(`g/${game.id}`));
}

/** @param {Listed} game */
function actionOf(game) {
  const { id, status, waiting, you, players } = game;
  if (waiting && (status === "over" || !you)) {
    const [path, body] = you ? ["rematch", { answer: "decline" }] : ["decline", undefined];
    const onclick = () => request("POST", `api/games/${id}/${path}`, { body }).catch(toastError);
    // The button is named by its game, so that the input guard notices when another takes its place.
    const decline = { class: "button quiet", "data-action": `decline-${id}`, onclick };
    const take = { class: "button primary", "data-action": `accept-${id}` };
    return el(
      "div",
      { class: "answers" },
      !you && el("button", { ...take, onclick: () => accept(game).catch(toastError) }, t("lobby.accept")),
      el("button", decline, t("home.games.decline")),
    );
  }
  const opponent = you && players[otherColor(you)];
  if (!opponent?.id || status !== "over") return undefined;
  const label = t("lobby.challenge_named", { name: opponent.name || t("player.nameless") });
  const look = { class: "button quiet icon-only", title: label, "aria-label": label };
  return el("button", { ...look, onclick: () => challenge(opponent, game) }, icon("rematch"));
}

export function showMyGames() {
  const [section, problem, archive] = ["my-games", "games-failed", "finished-games"].map(byId);
  const offerAgain = createPlayAgain();
  let [asked, hasMovedSeats] = [0, false];

  /** @param {boolean} failed */
  function finish(failed) {
    problem.hidden = !failed;
    byId("after-waiting").hidden = false;
    if (failed) offerAgain();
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
      const shown = games.slice(0, current + FINISHED_SHOWN);
      const count = shown.filter((game) => standing(game) === "mine").length;
      byId("my-games-title").textContent = count ? t("player.waiting", { count }) : t("home.games");
      drawGames(byId("waiting-games"), shown.slice(0, count), actionOf);
      drawGames(byId("other-games"), shown.slice(count), actionOf);
      offerAgain(games);
      section.hidden &&= games.length === 0;
      archive.hidden = !games.some((game) => game.status === "over");
      byId("still-new").hidden = !archive.hidden;
      showReminders(own);
    }
    finish(!games);
  }

  watchGames(show, () => finish(true));
  followGames(FINISHED_SHOWN);
  // The list must not wait for the socket.
  currentPlayer().then(refreshGames, refreshGames);
  document.addEventListener("visibilitychange", () => document.hidden || refreshGames());
  setInterval(() => document.hidden || allSeats().length === 0 || refreshGames(), REFRESH_MS);
  setInterval(() => updateTimes(section), 1000);
}
