/** Puts players, results and clocks into words, the same way on every page. */

import { has, numberText, t } from "./i18n.js";

/** @import { TimeControlView as TimeControl } from "./net/wire.js" */
/** @import { Color, View } from "./types.js" */
/** @typedef {View["players"]} Players */

const SHORT_NAME = 14;
const NAME_IN_RESULT = 20;
const TENTHS_BELOW_MS = 10_000;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\p{Bidi_Control}]/u;
/**
 * Matches one character as a reader sees it, because Firefox 115 has no Intl.Segmenter. That is a flag, or a
 * base with its marks, skin tones, tags, Hangul jamo and any letter after a virama or zero-width joiner.
 */
const GRAPHEME =
  /\p{RI}{2}|.(?:(?:\u094d|\u09cd|\u0acd|\u0b4d|\u0c4d|\u0d4d|\u200d)+\P{M}|\p{M}|\p{EMod}|[\u0e33\u0eb3\u1160-\u11ff\uff9e\uff9f\u{e0020}-\u{e007f}]|\u200c)*/gsu;

/**
 * @param {string} text
 * @param {number} limit
 */
export function shorten(text, limit) {
  const characters = text.match(GRAPHEME) ?? [];
  return characters.length > limit
    ? `${characters
        .slice(0, limit - 1)
        .join("")
        .trimEnd()}…`
    : text;
}

/** Strips a name of case, accents, spaces and punctuation. */
const folded = (/** @type {string} */ name) =>
  name
    .normalize("NFKD")
    .replace(/[\p{M}\p{P}\p{Z}\p{C}]/gu, "")
    .toLowerCase();

/**
 * Returns a player's name, with the colour added if both names would look alike.
 * @param {Players} players
 * @param {Color} color
 * @param {number} [limit] The name is cut to this many characters, and a computer's level is left out.
 */
export function playerName(players, color, limit = Number.POSITIVE_INFINITY) {
  /** @param {Color} side */
  function nameOf(side) {
    const { name, computer, bot } = players[side] ?? {};
    if (bot) return t("app.bot", { name: name ?? "" }).trim();
    if (!computer) return name || t(`color.${side}`);
    const full = t("app.computer", { level: computer });
    return Number.isFinite(limit) ? full.split(",")[0] : full;
  }
  const [white, black] = [nameOf("white"), nameOf("black")].map((name) => folded(shorten(name, limit)));
  const name = shorten(nameOf(color), white === black ? limit - 5 : limit);
  // A right-to-left name is isolated, so that it cannot reorder the sentence around it.
  const isolated = RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
  return white === black ? `${isolated} (${t(`color.${color}`)})` : isolated;
}

/**
 * Returns a player's name for a line that has little room.
 * @param {{players: Players}} game
 * @param {Color} color
 */
export const shortName = ({ players }, color) => playerName(players, color, SHORT_NAME);

/**
 * Says how a game ended ("Fox wins", "Draw", "No winner"), and why ("Resignation").
 * @param {{winner?: Color, reason: string, note?: string}} result
 * @param {{players: Players}} game
 */
export function resultWords({ winner, reason, note }, { players }) {
  const how = has(`result.${reason}`) ? t(`result.${reason}`) : reason;
  const why = note ? `${how}: ${note}` : how;
  if (winner)
    return { outcome: t("result.wins", { name: playerName(players, winner, NAME_IN_RESULT) }), why };
  if (reason === "aborted") return { outcome: t("table.no_result"), why };
  return {
    outcome: reason === "admin" || reason === "forfeit" ? t("result.no_winner") : t("result.draw"),
    why,
  };
}

/**
 * Puts a time control into words, such as "10 min + 5 s".
 * @param {TimeControl | undefined} clock
 */
export function clockText(clock) {
  if (!clock) return t("pace.none");
  if (clock.days) return t("pace.days", { count: clock.days });
  const minutes = numberText((clock.initial ?? 0) / 60);
  return t("pace.live", { minutes, seconds: clock.increment ?? 0 });
}

/**
 * Formats a length of time as a clock shows it.
 * @param {number} ms
 */
export function timeText(ms) {
  const seconds = Math.floor(ms / 1000);
  const [minutes, hours, days] = [seconds / 60, seconds / 3600, seconds / 86_400].map(Math.floor);
  const two = (/** @type {number} */ value) => String(value % 60).padStart(2, "0");
  if (days > 0) return t("table.days_left", { days, hours: hours % 24 });
  if (hours > 0) return `${hours}:${two(minutes)}:${two(seconds)}`;
  return `${minutes}:${two(seconds)}${ms < TENTHS_BELOW_MS ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}
