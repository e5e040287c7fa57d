/**
 * My games on the home page, kept up to date, with those that wait for the player first.
 * @import { Listed } from "./listing.js"
 */

import { request } from "../api.js";
import { toast } from "../dialog.js";
import { el, icon, pageUrl, required } from "../dom.js";
import { errorText, t } from "../i18n.js";
import { challenge } from "../lobby/meeting.js";
import { follow } from "../net/live.js";
import { currentPlayer, mayHavePlayer, playerEvents } from "../player/me.js";
import { moveSeats } from "../player/moving-seats.js";
import { allSeats, otherColor } from "../seats.js";
import { gameRow, standing, updateTimes } from "./game-row.js";
import { fetchOwn, fetchStored } from "./listing.js";
import { showReminders } from "./reminders.js";

const SHOWN_AT_LEAST = 6;
// Games on tokens are told of by no socket.
const REFRESH_MS = 15_000;
const ORDER = ["mine", "theirs", "waiting", "damaged", "over"];

/** The server has ordered the player's unfinished games already. */
function inOrder(/** @type {Listed[]} */ games) {
  const rank = (/** @type {Listed} */ game) => ORDER.indexOf(standing(game));
  const time = (/** @type {Listed} */ game) => game.ended_at ?? game.updated_at;
  const byTime = (/** @type {Listed} */ a, /** @type {Listed} */ b) =>
    standing(a) === "over" || (a.stored && b.stored) ? time(b) - time(a) : 0;
  return games.sort((a, b) => rank(a) - rank(b) || byTime(a, b));
}

/** @param {Listed} game */
function actionOf(game) {
  const { id, status, waiting, you, players } = game;
  if (waiting && (status === "over" || !you)) {
    const [path, body] = you ? ["rematch", { answer: "decline" }] : ["decline", undefined];
    const onclick = () =>
      request("POST", `api/games/${id}/${path}`, { body }).catch((error) => toast(errorText(error)));
    // Named by its game, so that the input guard notices when another game's takes its place.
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

/** Fills the section. Returns how to update it at once. */
export function showMyGames() {
  const section = required("#my-games", HTMLElement);
  const list = required("ul", HTMLElement, section);
  const problem = required("#games-failed", HTMLElement);
  const archive = required("#finished-games", HTMLElement);
  let [drawn, asked, following] = ["", 0, false];

  /** @param {Listed[]} games */
  function draw(games) {
    const current = games.filter((game) => standing(game) !== "over").length;
    const shown = games.slice(0, Math.max(current, SHOWN_AT_LEAST));
    archive.hidden = !games.some((game) => game.status === "over");
    // An unchanged list keeps its elements, and a changed one the keyboard's focus.
    const content = JSON.stringify(
      shown.map((game) => ({ ...game, flagAt: Math.round((game.flagAt ?? 0) / 2000) })),
    );
    if (content === drawn) return;
    drawn = content;
    const focused = list.querySelector(":focus")?.closest("li")?.querySelector("a")?.href;
    list.replaceChildren(...shown.map((game) => gameRow(game, actionOf(game))));
    if (focused) [...list.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
  }

  async function refresh() {
    const turn = ++asked;
    try {
      const own = (await fetchOwn({ limit: String(SHOWN_AT_LEAST) })).games;
      const games = inOrder([...own, ...(await fetchStored(own))]);
      if (turn !== asked) return;
      draw(games);
      problem.hidden = true;
      showReminders(own);
    } catch {
      problem.hidden = false;
    }
    section.hidden = list.children.length === 0 && problem.hidden;
  }

  function followPlayer() {
    if (following || !mayHavePlayer()) return;
    following = true;
    follow("me", refresh);
  }

  async function begin() {
    await currentPlayer().catch(() => {});
    await refresh();
    followPlayer();
    await moveSeats().catch(() => {});
  }

  playerEvents.addEventListener("change", followPlayer);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  setInterval(() => document.hidden || ((allSeats().length > 0 || !problem.hidden) && refresh()), REFRESH_MS);
  setInterval(() => updateTimes(list), 1000);
  begin();
  return refresh;
}
