/**
 * Lists a game's moments, and sums its analysis up in a dialog with each player's figures.
 * @import { Color, View } from "../types.js"
 * @import { Analysis } from "./fetching.js"
 * @import { Highlight } from "./highlights.js"
 */

import { t } from "../i18n.js";
import { shortName } from "../naming.js";
import { COLORS } from "../table/state/scene.js";
import { openDialog } from "../ui/dialog.js";
import { el, icon } from "../ui/dom.js";
import { finePoints, signedPoints } from "./words.js";

/**
 * @param {Analysis} analysis
 * @param {Color} color
 */
const mistakeCount = ({ mistakes }, color) => mistakes.filter(({ player }) => player === color).length;

/**
 * @param {Analysis} analysis
 * @param {View} view
 */
function figuresOf(analysis, view) {
  const sides = COLORS.flatMap((color) => {
    const player = analysis.players[color];
    return player ? { color, ...player } : [];
  });
  const rows = {
    mistakes: sides.map(({ color }) => mistakeCount(analysis, color)),
    error: sides.map((side) => finePoints(side.error_per_turn)),
    luck: sides.map((side) => signedPoints(side.luck)),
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
      el("th", { scope: "row" }, t(`review.row.${name}`)),
      ...cells.map((cell) => el("td", {}, cell)),
    ),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, el("td"), ...names)), el("tbody", {}, ...lines));
}

/**
 * Lists moments with their reasons. A mistake can be tried again from its row, before the solution is seen.
 * @param {Highlight[]} highlights
 * @param {Record<"goTo" | "tryAgain", (highlight: Highlight) => void>} ways
 */
export function highlightList(highlights, { goTo, tryAgain }) {
  /** @param {Highlight} highlight */
  function row(highlight) {
    const { kind, title, why, change, mistake } = highlight;
    /** @param {typeof goTo} way */
    const choose = (way) => () => {
      list.closest("dialog")?.close();
      way(highlight);
    };
    const again = { type: "button", class: "again", "aria-label": `${t("review.tool.retry")}: ${title}` };
    return el(
      "li",
      {},
      el(
        "button",
        { type: "button", class: kind, onclick: choose(goTo) },
        el("b", {}, title),
        el("b", { class: "numeric" }, signedPoints(change)),
        el("span", {}, why),
      ),
      mistake &&
        el("button", { ...again, onclick: choose(tryAgain) }, icon("rematch"), t("review.tool.retry")),
    );
  }
  /** @type {HTMLElement} */
  const list = el("ol", { class: "highlights" }, ...highlights.map(row));
  return list;
}

/**
 * @param {Analysis} analysis
 * @param {View} view
 * @param {HTMLElement} list
 */
export function openSummary(analysis, view, list) {
  openDialog({
    title: t("review.title"),
    className: "review-summary",
    content: [figuresOf(analysis, view), list, el("p", { class: "muted" }, t("review.explanation"))],
  });
}
