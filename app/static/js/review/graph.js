/**
 * Draws the winning chances over a game.
 * @import { Cursor } from "../replay/cursor.js"
 * @import { Moment } from "../replay/moments.js"
 * @import { Analysis } from "./fetching.js"
 * @import { Highlight } from "./highlights.js"
 */

import { t } from "../i18n.js";
import { createChart } from "../replay/chart.js";
import { el } from "../ui/dom.js";
import { percent, sideOf } from "./words.js";

/**
 * Returns the index of the last turn that is complete at this moment. The deal is turn 0.
 * @param {Analysis["turns"]} turns
 * @param {Moment} moment
 */
const turnAt = (turns, { actions }) => turns.filter((turn) => turn.actions <= actions).length - 1;

/**
 * Gives each moment a value. Each turn has one of `values`, and straight lines join them.
 * @param {Analysis["turns"]} turns
 * @param {Moment[]} moments
 * @param {number[]} values
 */
const spread = (turns, moments, values) =>
  moments.map((moment) => {
    const last = turnAt(turns, moment);
    if (last + 1 === turns.length) return values[last];
    const along = (moment.actions - turns[last].actions) / (turns[last + 1].actions - turns[last].actions);
    return values[last] + along * (values[last + 1] - values[last]);
  });

/**
 * Draws the chances as far as the turns reach, which is all the way once the computer is done.
 * @param {Cursor} cursor
 * @param {Analysis["turns"]} turns
 * @param {Highlight[]} [highlights]
 */
export function createGraph({ moments, goTo }, turns, highlights) {
  const reached = highlights
    ? moments
    : moments.filter(({ actions }) => actions <= turns[turns.length - 1].actions);
  const chances = turns.map(({ chance }) => chance);
  const chart = createChart({
    label: t("review.chart"),
    range: [0, 1],
    series: [{ kind: "area", values: spread(turns, reached, chances) }],
    length: moments.length,
    marks: highlights?.map(({ index, kind }) => ({ index, className: kind })),
    onPick: goTo,
  });
  const figure = el("b", { class: "review-chance numeric" });
  chart.element.append(figure);

  /** @param {number} index */
  function show(index) {
    const white = turns[turnAt(turns, moments[index])].chance;
    figure.textContent = `${sideOf(white - 0.5)} ${percent(Math.max(white, 1 - white))}`;
    chart.show(index);
  }

  return { element: chart.element, show };
}
