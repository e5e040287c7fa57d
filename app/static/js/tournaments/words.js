/**
 * Puts a tournament's players, terms and scores into words.
 * @import { EntrantView, PairingView, ResultView, TournamentSummary } from "../net/wire.js"
 */

import { has, language, t } from "../i18n.js";
import { clockText } from "../naming.js";
import { el } from "../ui/dom.js";

/**
 * Returns the players' names by id. Equal names are numbered.
 * @param {EntrantView[]} players
 */
export function namesOf(players) {
  return new Map(
    players.map(({ id, name, computer, erased, namesake }) => {
      const nameless = erased ? t("tournament.erased") : t("tournament.nameless");
      const called = computer ? t("app.computer", { level: computer }) : name || nameless;
      return [id, namesake ? `${called} (${namesake})` : called];
    }),
  );
}

/** Writes a tournament's date in the reader's own time zone, which it names. */
export const startText = (/** @type {number} */ time) =>
  new Date(time).toLocaleString(language, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** @param {string | undefined} name */
export const nameTag = (name) => el("bdi", { class: "name", title: name }, name);

/** @param {number} points */
export const pointsText = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));

/** @param {number} score */
export const tieBreakText = (score) => score.toLocaleString(language);

/** @param {PairingView} pairing */
export const scoreText = ({ points }) =>
  points ? `${pointsText(points.white ?? 0)} – ${pointsText(points.black ?? 0)}` : "";

/** @param {ResultView} result */
export function reasonText({ reason }) {
  if (has(`tournament.reason.${reason}`)) return t(`tournament.reason.${reason}`);
  return has(`result.${reason}`) ? t(`result.${reason}`) : reason;
}

/** @param {TournamentSummary} tournament */
export const termsText = ({ system, double, time_control, player_count, rated }) =>
  [
    t(`tournament.system.${double ? "double" : system}`),
    clockText(time_control),
    t("tournament.players", { count: player_count }),
    rated && t("tournament.rated"),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {TournamentSummary} tournament */
export function progressText({ status, round, round_count }) {
  if (status === "playing") return t("tournament.round_of", { number: round || 1, total: round_count });
  return t(`tournament.status.${status}`);
}
