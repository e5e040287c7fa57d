/**
 * Draws the rows of a list of games, on the home page, among the finished games and on a profile.
 * @import { Listed } from "./game-list.js"
 */

import { createBoard } from "../board/board.js";
import { language, t } from "../i18n.js";
import { clockText, playerName, resultWords, timeText } from "../naming.js";
import { otherColor } from "../storage/seats.js";
import { el, pageUrl, staticUrl, svg } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { colorOf } from "./game-list.js";

/** @param {import("../types.js").Color} color */
function king(color) {
  const use = svg("use", { href: staticUrl(`art/pieces.svg#${color[0]}K`) });
  return svg("svg", { class: "piece", "aria-hidden": "true" }, use);
}

/** @param {Listed} game */
function picture(game) {
  const { board, traitor } = game;
  if (!board) return king(colorOf(game));
  const place = el("span", { class: "small-board" });
  createBoard(place, { coordinates: false, orientation: game.shared ? "white" : colorOf(game) }).draw({
    board,
    traitor,
  });
  return place;
}

/**
 * Says how a game stands for the player. One at this device is always somebody's turn, and waits for nobody.
 * @param {Listed} game
 */
export function standing({ status, waiting, damaged, shared }) {
  if (damaged) return "damaged";
  if (waiting && !shared) return "mine";
  return status === "playing" ? "theirs" : status;
}

/** @param {Listed} game */
function verdict(game) {
  const { result, status, waiting, you } = game;
  if (game.damaged) return t("home.games.damaged");
  if (game.rematch_offer && (waiting || game.rematch_offer === you))
    return waiting ? t("home.games.rematch") : t("home.games.rematch_offered");
  if (status === "waiting" && waiting) return you ? t("home.games.ready") : t("home.games.challenge");
  if (status === "waiting" && (game.opponent || game.fixture)) return t("home.games.awaited");
  if (!result && game.shared) return t("start.here");
  if (!result) return t(`home.games.${standing(game)}`);
  if (game.declined) return t("home.games.declined");
  if (!result.winner || game.shared) return resultWords(result, game).outcome;
  return result.winner === you ? t("home.games.won") : t("home.games.lost");
}

/** @param {Listed} game */
function title(game) {
  if (game.damaged) return t("page.error.damaged.title");
  if (game.shared)
    return t("table.title", {
      white: playerName(game.players, "white"),
      black: playerName(game.players, "black"),
    });
  const color = otherColor(colorOf(game));
  const players = { ...game.players, [color]: game.players[color] ?? game.opponent };
  if (!players[color]) return game.status === "over" ? t("home.games.ended") : t("home.games.invitation");
  return t("home.games.against", { name: playerName(players, color) });
}

/** @param {Listed} game */
function details(game) {
  const { status, turn_number, time_control, result, damaged, rated, voided, rating_change, hints_used } =
    game;
  if (damaged) return t("home.games.damaged_text");
  const date = new Date(game.ended_at ?? game.updated_at).toLocaleDateString(language, {
    day: "numeric",
    month: "short",
  });
  const turn = status === "playing" && t("home.games.turn", { number: turn_number });
  const change = rating_change?.toLocaleString(language, { signDisplay: "always" }) ?? "";
  const rating = voided ? t("rating.voided") : rated && `${t("home.games.rated")} ${change}`.trim();
  const hints = hints_used && t("table.hints_used", { count: hints_used });
  return [turn, clockText(time_control), rating, hints, !turn && date.replaceAll(" ", "\u00a0"), result?.note]
    .filter(Boolean)
    .join(" · ");
}

/** @param {number} flagAt */
function timeLeft(flagAt) {
  const seconds = Math.max(0, Math.floor((flagAt - Date.now()) / 1000));
  return t("home.games.left", { time: seconds < 10 ? `0:0${seconds}` : timeText(seconds * 1000) });
}

/** @param {ParentNode} list */
export function updateTimes(list) {
  for (const time of list.querySelectorAll("[data-flag-at]")) {
    time.textContent = timeLeft(Number(time.getAttribute("data-flag-at")));
  }
}

/**
 * @param {Listed} game
 * @param {import("../ui/dom.js").Child} action
 */
function gameRow(game, action) {
  const state = standing(game);
  const row = el(
    "li",
    { "data-standing": state },
    el(
      "a",
      { href: pageUrl(`g/${game.id}`) },
      picture(game),
      el(
        "span",
        { class: "state" },
        el("span", { class: state === "mine" ? "badge primary" : "badge" }, verdict(game)),
        game.flagAt !== undefined && el("span", { "data-flag-at": game.flagAt }, timeLeft(game.flagAt)),
      ),
      el("strong", { title: title(game) }, title(game)),
      el("small", { class: "muted" }, details(game)),
    ),
    action,
  );
  // After a redraw the focus returns to the row's link, since the row's buttons may be gone.
  for (const control of row.querySelectorAll("a, button")) control.setAttribute("data-key", game.id);
  return row;
}

/**
 * @param {Element} list
 * @param {Listed[]} games
 * @param {(game: Listed) => import("../ui/dom.js").Child} [actionOf] Returns the buttons beside a game.
 */
export function drawGames(list, games, actionOf) {
  // `flagAt` differs a little with every answer, which must not count as a change.
  const content = games.map((game) => ({ ...game, flagAt: Math.round((game.flagAt ?? 0) / 2000) }));
  redraw(list, content, () => games.map((game) => gameRow(game, actionOf?.(game))));
}
