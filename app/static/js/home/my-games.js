/** This browser's games, with those that wait for its owner first. */

import { request } from "../api.js";
import { el, pageUrl, required } from "../dom.js";
import { language, t } from "../i18n.js";
import { king } from "../invitation/terms.js";
import { clockText, playerName } from "../naming.js";
import { allSeats, awaitsRematch, carrySeat, otherColor, seatFor, tokenFor } from "../seats.js";

/** @typedef {import("../seats.js").Seat} Seat */
/**
 * @typedef {Pick<import("../types.js").View, "id" | "status" | "players" | "time_control" | "actor" | "result">
 *   & {turn_number: number, updated_at: number, seat: Seat}} Game
 */

const IDS_PER_REQUEST = 100;
const SHOWN_AT_FIRST = 6;
const REFRESH_MS = 15_000;
const ORDER = ["mine", "theirs", "waiting", "over"];

/** @param {Game} game */
function standing({ status, actor, seat }) {
  if (status !== "playing") return status;
  return actor && tokenFor(seat, actor) ? "mine" : "theirs";
}

/** @param {Game} game */
function verdict(game) {
  const { result, seat, players } = game;
  if (!result) return t(`home.games.${standing(game)}`);
  if (result.reason === "aborted") return t("result.aborted");
  if (!result.winner) return t("result.draw");
  if (seat.otherToken) return t("result.wins", { name: playerName(players, result.winner) });
  return result.winner === seat.color ? t("home.games.won") : t("home.games.lost");
}

/** @param {Game} game */
function title({ seat, players }) {
  if (seat.otherToken) return t("home.together.start");
  const opponent = otherColor(seat.color);
  if (!players[opponent]) return t("home.games.invitation");
  return t("home.games.against", { name: playerName(players, opponent) });
}

/** @param {Game} game */
function row(game) {
  const date = new Date(game.updated_at).toLocaleDateString(language, { day: "numeric", month: "short" });
  const turn = game.status === "playing" && t("home.games.turn", { number: game.turn_number });
  const details = [turn, clockText(game.time_control), date].filter(Boolean).join(" · ");
  return el(
    "li",
    {},
    el(
      "a",
      { href: pageUrl(`g/${game.id}`), "data-standing": standing(game) },
      king(game.seat.color),
      el("strong", {}, title(game)),
      el("span", { class: standing(game) === "mine" ? "badge primary" : "badge" }, verdict(game)),
      el("small", { class: "muted" }, details),
    ),
  );
}

/** @returns {Promise<Game[]>} */
async function fetchGames() {
  const ids = allSeats().map((seat) => seat.id);
  const games = [];
  while (ids.length > 0) {
    const answer = await request("GET", `api/games?ids=${ids.splice(0, IDS_PER_REQUEST)}`);
    for (const game of answer.games) games.push({ ...game, seat: seatFor(game.id) });
  }
  const rank = (/** @type {Game} */ game) => ORDER.indexOf(standing(game));
  return games.filter((game) => game.seat).sort((a, b) => rank(a) - rank(b) || b.updated_at - a.updated_at);
}

/**
 * A rematch may have been accepted after its offerer closed the tab.
 * @param {Game[]} games
 * @returns {Promise<boolean>} whether a new seat was found
 */
async function followRematches(games) {
  const offered = games.filter((game) => awaitsRematch(game.id)).slice(0, SHOWN_AT_FIRST);
  const views = await Promise.all(offered.map((game) => request("GET", `api/games/${game.id}`)));
  return views.filter((view) => view.rematch?.id && carrySeat(view.id, view.rematch.id)).length > 0;
}

/** Fills the section, and keeps it up to date while the page is visible. */
export function showMyGames() {
  const section = required("#my-games", HTMLElement);
  const list = required("ul", HTMLElement, section);
  const more = required("button", HTMLElement, section);
  const problem = required(".notice", HTMLElement, section);
  /** @type {Game[]} */
  let games = [];
  let showAll = false;

  function draw() {
    const unfinished = games.filter((game) => game.status !== "over").length;
    const shown = showAll ? games : games.slice(0, Math.max(unfinished, SHOWN_AT_FIRST));
    const rows = el("ul", {}, ...shown.map(row));
    // An unchanged list keeps its elements, and with them the keyboard's focus.
    if (!rows.isEqualNode(list)) list.replaceChildren(...rows.children);
    more.hidden = shown.length === games.length;
    more.textContent = t("home.games.all", { count: games.length });
    section.hidden = games.length === 0 && problem.hidden;
  }

  async function refresh() {
    if (document.hidden) return;
    try {
      games = await fetchGames();
      if (await followRematches(games)) games = await fetchGames();
      problem.hidden = true;
    } catch {
      problem.hidden = false;
    }
    draw();
  }

  more.addEventListener("click", () => {
    const firstNew = list.children.length;
    showAll = true;
    draw();
    list.querySelectorAll("a")[firstNew]?.focus();
  });
  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, REFRESH_MS);
  refresh();
}
