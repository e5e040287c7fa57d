/**
 * One game in a list.
 * @import { Listed } from "./listing.js"
 */

import { el, pageUrl, staticUrl, svg } from "../dom.js";
import { language, t } from "../i18n.js";
import { clockText, playerName, resultWords, timeText } from "../naming.js";
import { otherColor } from "../seats.js";

/** A challenged player has no seat yet. */
const colorOf = (/** @type {Listed} */ { you, players }) => you ?? (players.white ? "black" : "white");

/** @param {import("../seats.js").Color} color */
function king(color) {
  const use = svg("use", { href: staticUrl(`art/pieces.svg#${color[0]}K`) });
  return svg("svg", { class: "piece", "aria-hidden": "true" }, use);
}

/** @param {Listed} game */
export function standing({ status, waiting, damaged }) {
  if (damaged) return "damaged";
  if (waiting) return "mine";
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
  if (!result) return t(`home.games.${standing(game)}`);
  if (game.declined) return t("home.games.declined");
  if (!result.winner || game.shared) return resultWords(result, game).outcome;
  return result.winner === you ? t("home.games.won") : t("home.games.lost");
}

/** @param {Listed} game */
function title(game) {
  if (game.damaged) return t("page.error.damaged.title");
  if (game.shared) return t("home.together.start");
  const color = otherColor(colorOf(game));
  const players = { ...game.players, [color]: game.players[color] ?? game.opponent };
  if (!players[color]) return game.status === "over" ? t("home.games.ended") : t("home.games.invitation");
  return t("home.games.against", { name: playerName(players, color) });
}

/** @param {Listed} game */
function details({
  status,
  turn_number,
  time_control,
  updated_at,
  ended_at,
  result,
  damaged,
  rated,
  voided,
  rating_change,
  hints_used,
}) {
  if (damaged) return t("home.games.damaged_text");
  const date = new Date(ended_at ?? updated_at).toLocaleDateString(language, {
    day: "numeric",
    month: "short",
  });
  const turn = status === "playing" && t("home.games.turn", { number: turn_number });
  const change = rating_change?.toLocaleString(language, { signDisplay: "always" }) ?? "";
  const rating = voided ? t("rating.voided") : rated && `${t("home.games.rated")} ${change}`.trim();
  const hints = hints_used && t("table.hints_used", { count: hints_used });
  return [turn, clockText(time_control), rating, hints, date.replaceAll(" ", "\u00a0"), result?.note]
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
 * @param {import("../dom.js").Child} [action] a button at its side
 */
export function gameRow(game, action) {
  const state = standing(game);
  return el(
    "li",
    { "data-standing": state },
    el(
      "a",
      { href: pageUrl(`g/${game.id}`) },
      king(colorOf(game)),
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
}
