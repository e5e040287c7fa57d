/**
 * Charts each player's rolls beside what a fair die would give.
 * @import { Color, GameEvent, View } from "../types.js"
 */

import { gameArt } from "../board/artwork.js";
import { language, t } from "../i18n.js";
import { playerName } from "../naming.js";
import { el } from "../ui/dom.js";

const FACES = [1, 2, 3, 4, 5, 6];
/** A 5% chance of a false alarm is split over 24 tails: two for each of six faces of two players. */
const TAIL = 0.05 / 24;

/**
 * Returns the range of counts that every face stays within, in at least 19 of 20 fair games.
 * @param {number} rolls
 */
export function usualRange(rolls) {
  // The chance is kept as a logarithm, because (5/6)^n underflows in a very long game.
  let logChance = rolls * Math.log(5 / 6);
  let [low, below] = [0, 0];
  for (let count = 0; count < rolls; count++) {
    below += Math.exp(logChance);
    if (below <= TAIL) low = count + 1;
    if (below >= 1 - TAIL) return { low, high: count };
    logChance += Math.log((rolls - count) / (count + 1) / 5);
  }
  return { low, high: rolls };
}

/**
 * @param {string} name
 * @param {Color} color
 * @param {number[]} counts
 * @param {number} tallest
 */
function playerRolls(name, color, counts, tallest) {
  const total = counts.reduce((sum, count) => sum + count);
  const bars = counts.map((count, index) => {
    const bar = el("i", { class: `bar ${color}` });
    bar.style.height = `${(100 * count) / tallest}%`;
    const label = el("span", { class: "visually-hidden" }, t("fairness.face", { face: index + 1 }));
    return el(
      "li",
      {},
      el("span", { class: "track" }, bar),
      gameArt(`die-${index + 1}`),
      label,
      el("b", {}, count),
    );
  });
  const list = el("ol", { class: "numeric" }, ...bars);
  list.style.setProperty("--expected", `${(100 * total) / 6 / tallest}%`);
  const expected = (total / 6).toLocaleString(language, { maximumFractionDigits: 1 });
  return el(
    "figure",
    { "data-color": color },
    list,
    el(
      "figcaption",
      {},
      el("b", {}, t("fairness.rolls", { name, count: total })),
      total > 0 && el("span", {}, t("fairness.expected", { expected, ...usualRange(total) })),
    ),
  );
}

/**
 * @param {GameEvent[]} events
 * @param {View["players"]} players
 */
export function rollCharts(events, players) {
  const rolls = events.filter(({ type }) => type === "roll");
  if (rolls.length === 0) return undefined;
  const colors = /** @type {const} */ (["white", "black"]);
  const counts = colors.map((color) =>
    FACES.map((face) => rolls.filter((roll) => roll.by === color && roll.face === face).length),
  );
  const tallest = Math.max(...counts.flat());
  const charts = colors.map((color, index) =>
    playerRolls(playerName(players, color), color, counts[index], tallest),
  );
  return el("div", { class: "rolls" }, ...charts);
}
