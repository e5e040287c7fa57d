/**
 * Charts who leads in material and in money over the game.
 * @import { Color, View } from "../types.js"
 * @import { Cursor } from "./cursor.js"
 */

import { t } from "../i18n.js";
import { el } from "../ui/dom.js";
import { createChart } from "./chart.js";

const SMALLEST_RANGE = 6;

/**
 * Adds up the prices of a colour's pieces on the board and in reserve.
 * @param {View} view
 * @param {Color} color
 */
function material({ position, rules }, color) {
  const own = Object.values(position.board).filter((letter) => letter < "a" === (color === "white"));
  const counts = [
    ...own.map((letter) => [letter.toUpperCase(), 1]),
    ...Object.entries(position[color].reserve),
  ];
  return counts.reduce((sum, [kind, count]) => sum + rules.prices[kind] * Number(count), 0);
}

/** @param {Cursor} cursor */
export function createBalance({ moments, goTo }) {
  const pieces = moments.map(({ view }) => [material(view, "white"), material(view, "black")]);
  const money = moments.map(({ view }) => [view.position.white.money, view.position.black.money]);
  const leads = [pieces, money].map((pairs) => pairs.map(([white, black]) => white - black));
  const reach = 1.08 * leads.flat().reduce((most, lead) => Math.max(most, Math.abs(lead)), SMALLEST_RANGE);
  const chart = createChart({
    label: t("replay.balance"),
    range: [-reach, reach],
    series: [
      { values: leads[0], kind: "area" },
      { values: leads[1], kind: "line", className: "money" },
    ],
    onPick: goTo,
  });
  const [above, below] = ["white", "black"].map((color) =>
    el("span", { class: "chart-side" }, t("replay.leads", { color: t(`color.${color}`) })),
  );

  const figures = [el("dd"), el("dd")];
  const legend = el(
    "dl",
    { class: "chart-legend numeric" },
    el("div", {}, el("dt", { class: "material" }, t("replay.material")), figures[0]),
    el("div", {}, el("dt", { class: "money" }, t("replay.money")), figures[1]),
  );

  /** @param {number} index */
  function show(index) {
    chart.show(index);
    figures[0].textContent = pieces[index].join(" : ");
    figures[1].textContent = money[index].join(" : ");
  }

  return { parts: [legend, above, chart.element, below], show };
}
