/** Draws the chart of a player's rating over their last rated games. */

import { dateText, t } from "../i18n.js";
import { request } from "../net/api.js";
import { el, svg } from "../ui/dom.js";

const START = 1500;
const GRID_STEPS = [25, 50, 100, 200, 500];
const MAX_GRID_LINES = 5;

/**
 * Lines are drawn in percent, so that they stretch while their labels keep their size.
 * @param {number[]} values
 */
function chart(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = GRID_STEPS.find((each) => (most - least) / each < MAX_GRID_LINES - 1) ?? 1000;
  const [low, high] = [Math.floor(least / step) * step, (Math.floor(most / step) + 1) * step];
  const y = (/** @type {number} */ value) => `${(100 * (high - value)) / (high - low)}%`;
  const x = (/** @type {number} */ index) => `${(100 * index) / (values.length - 1)}%`;
  const levels = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const [first, last] = [values[0], values[values.length - 1]];
  return svg(
    "svg",
    { class: "rating-chart", role: "img", "aria-label": t("rating.chart", { first, last, least, most }) },
    ...levels.flatMap((level) => [
      svg("line", { class: "grid", x2: "100%", y1: y(level), y2: y(level) }),
      svg("text", { x: -8, y: y(level) }, level),
    ]),
    ...values
      .slice(1)
      .map((value, n) => svg("line", { x1: x(n), y1: y(values[n]), x2: x(n + 1), y2: y(value) })),
    svg("circle", { cx: "100%", cy: y(last), r: 4 }),
  );
}

/** Draws the chart, if the page has a place for one. */
export async function showRatingHistory() {
  const place = document.querySelector(".rating-over-time");
  if (!(place instanceof HTMLElement)) return;
  /** @type {import("../net/wire.js").RatingHistory} */
  const { games, history } = await request("GET", `api/players/${place.dataset.playerId}/ratings`);
  if (history.length === 0) return;
  const values = history.map(({ value }) => value);
  const dates = new Set([history[0], history[history.length - 1]].map(({ at }) => dateText(at)));
  place.replaceChildren(
    chart(games > history.length ? values : [START, ...values]),
    el("p", { class: "muted" }, `${t("rating.games", { count: games })} · ${[...dates].join(" – ")}`),
  );
}
