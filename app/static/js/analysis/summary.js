/**
 * Sums an analysis up in a dialog: each player's figures, the way to their mistakes, and the turning points.
 * @import { Color, View } from "../types.js"
 * @import { Analysis } from "./fetching.js"
 * @typedef {{index: number, kind: string, text: string, figure: string}} Highlight
 */

import { language, t } from "../i18n.js";
import { shortName } from "../naming.js";
import { COLORS } from "../table/state/scene.js";
import { openDialog } from "../ui/dialog.js";
import { el, icon, pageUrl } from "../ui/dom.js";
import { percent, pointsOf, signedPoints } from "./words.js";

const tenths = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 }).format;

/**
 * @param {Analysis} analysis
 * @param {Color} color
 */
const mistakeCount = ({ mistakes }, color) => mistakes.filter(({ player }) => player === color).length;

/**
 * Returns a link to "Try again" for each player who made a mistake. A player is offered only their own.
 * @param {Analysis} analysis
 * @param {View} view
 */
export function retryLinks(analysis, view) {
  return (view.you ? [view.you] : COLORS).flatMap((color) => {
    const count = mistakeCount(analysis, color);
    const label = view.you
      ? t("analysis.retry_own", { count })
      : t("analysis.retry_as", { color: t(`color.${color}`) });
    const href = pageUrl(`mistakes/${view.id}?color=${color}`);
    return count > 0 ? el("a", { class: "button primary", href }, icon("rematch"), label) : [];
  });
}

/**
 * @param {Analysis} analysis
 * @param {View} view
 */
function figuresOf(analysis, view) {
  const sides = COLORS.flatMap((color) => {
    const player = analysis.players[color];
    return player ? { color, ...player } : [];
  });
  // Only White's result is rounded, so that the two results add up to 100.
  const white = pointsOf(Math.max(0, Math.min(1, sides[0].result_without_luck)));
  const rows = {
    mistakes: sides.map(({ color }) => mistakeCount(analysis, color)),
    error: sides.map((side) => tenths(100 * side.error_per_turn)),
    luck: sides.map((side) => signedPoints(side.luck)),
    result: [white, 100 - white].map((points) => percent(points / 100)),
  };
  const names = COLORS.map((color) =>
    el(
      "th",
      { scope: "col" },
      el("i", { class: `side ${color}` }),
      " ",
      el("bdi", {}, shortName(view, color)),
    ),
  );
  const lines = Object.entries(rows).map(([name, cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, t(`analysis.row.${name}`)),
      ...cells.map((cell) => el("td", {}, cell)),
    ),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, el("td"), ...names)), el("tbody", {}, ...lines));
}

/**
 * @param {Analysis} analysis
 * @param {{view: View, highlights: Highlight[], goTo: (index: number) => void}} replay
 */
export function openSummary(analysis, { view, highlights, goTo }) {
  /** @param {Highlight} highlight */
  function entry({ index, kind, text, figure }) {
    const onclick = () => {
      dialog.close();
      goTo(index);
    };
    const parts = [el("span", {}, text), el("b", {}, figure)];
    return el("li", {}, el("button", { type: "button", class: kind, onclick }, ...parts));
  }
  const dialog = openDialog({
    title: t("analysis.title"),
    className: "analysis-summary",
    content: [
      figuresOf(analysis, view),
      el("div", { class: "analysis-retry" }, ...retryLinks(analysis, view)),
      highlights.length ? el("ol", {}, ...highlights.map(entry)) : el("p", {}, t("analysis.no_points")),
      el("p", { class: "analysis-note" }, t("analysis.explanation")),
    ],
  });
}
