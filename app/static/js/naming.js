/** What players and clocks are called, the same on every page. */

import { language, t } from "./i18n.js";

/** @typedef {{name?: string, computer?: number}} Player */
/** @typedef {{initial?: number, increment?: number, days?: number}} TimeControl */

/**
 * @param {{white?: Player, black?: Player}} players
 * @param {"white" | "black"} color
 */
export function playerName(players, color) {
  const player = players[color];
  if (player?.computer) return t("app.computer", { level: player.computer });
  return player?.name || t(`color.${color}`);
}

/** @param {TimeControl | undefined} clock */
export function clockText(clock) {
  if (!clock) return t("pace.none");
  if (clock.days) return t("pace.days", { count: clock.days });
  const minutes = ((clock.initial ?? 0) / 60).toLocaleString(language, { maximumFractionDigits: 2 });
  return t("pace.live", { minutes, seconds: clock.increment ?? 0 });
}
