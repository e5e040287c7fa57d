/** This browser's games, with those that wait for its owner first. */

import { request, viewAs } from "../api.js";
import { pieceIcon } from "../board/artwork.js";
import { el, pageUrl, required } from "../dom.js";
import { language, t } from "../i18n.js";
import { clockText, playerName, resultWords } from "../naming.js";
import { followRematch } from "../seating/rematch.js";
import { allSeats, everSeated, forgetSeat, otherColor, seatFor, tokenFor } from "../seats.js";

/** @typedef {import("../seats.js").Seat} Seat */
/** @typedef {import("../net/wire.js").Summary & {seat: Seat}} Game */

const IDS_PER_REQUEST = 100;
const SHOWN_AT_FIRST = 6;
const REFRESH_MS = 15_000;
const ORDER = ["mine", "theirs", "waiting", "damaged", "over"];

/** @param {Game} game */
function standing({ status, actor, seat, damaged }) {
  if (damaged) return "damaged";
  if (status !== "playing") return status;
  return actor && tokenFor(seat, actor) ? "mine" : "theirs";
}

/** @param {Game} game */
function verdict(game) {
  const { result, seat } = game;
  if (!result || game.damaged) return t(`home.games.${standing(game)}`);
  if (!result.winner || seat.otherToken) return resultWords(result, game).outcome;
  return result.winner === seat.color ? t("home.games.won") : t("home.games.lost");
}

/** @param {Game} game */
function title({ seat, players, status, damaged }) {
  if (damaged) return t("page.error.damaged.title");
  if (seat.otherToken) return t("home.together.start");
  const opponent = otherColor(seat.color);
  if (!players[opponent]) return status === "over" ? t("home.games.ended") : t("home.games.invitation");
  return t("home.games.against", { name: playerName(players, opponent) });
}

/** @param {Game} game */
function details({ status, turn_number, time_control, updated_at, result, damaged }) {
  if (damaged) return t("home.games.damaged_text");
  const date = new Date(updated_at).toLocaleDateString(language, { day: "numeric", month: "short" });
  const turn = status === "playing" && t("home.games.turn", { number: turn_number });
  return [turn, clockText(time_control), date, result?.note].filter(Boolean).join(" · ");
}

/** @param {Game} game */
function row(game) {
  return el(
    "li",
    {},
    el(
      "a",
      { href: pageUrl(`g/${game.id}`), "data-standing": standing(game) },
      pieceIcon("K", game.seat.color),
      el("strong", {}, title(game)),
      el("span", { class: standing(game) === "mine" ? "badge primary" : "badge" }, verdict(game)),
      el("small", { class: "muted" }, details(game)),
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
 * A rematch may have begun while this browser was closed.
 * @param {Game[]} games
 * @returns {Promise<boolean>} whether a new seat was found
 */
async function followRematches(games) {
  let found = false;
  for (const { rematch_id: id } of games) {
    if (!id || everSeated(id)) continue;
    const view = await viewAs(id).catch(() => null);
    if (view === undefined) forgetSeat(id);
    else if (view && (await followRematch(view))) found = true;
  }
  return found;
}

/** Fills the section, and keeps it up to date while the page is visible. Returns how to update it at once. */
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
      while (await followRematches(games)) games = await fetchGames();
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
  return refresh;
}
