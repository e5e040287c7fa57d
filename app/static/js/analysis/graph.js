/**
 * Shows the analysis in the replay: the winning chances as a graph, and each mistake on the board.
 * @import { Moment } from "../replay/moments.js"
 * @import { Table } from "../replay/panel.js"
 * @import { Analysis, Mistake } from "./fetching.js"
 * @import { Highlight } from "./summary.js"
 * @typedef {{host: HTMLElement, table: Table, gameId: string, moments: Moment[], goTo: (index: number) => void}} Place
 */

import { actionsText } from "../exercise/words.js";
import { t } from "../i18n.js";
import { shortName } from "../naming.js";
import { createChart } from "../replay/chart.js";
import { keyFor } from "../table/feedback/wording.js";
import { el, loadStyles } from "../ui/dom.js";
import { fetchAnalysis } from "./fetching.js";
import { openSummary, retryLinks } from "./summary.js";
import { gainText, percent, pointsOf, severityOf, sideOf, signedPoints, solutionOf } from "./words.js";

/**
 * Lists the mistakes and the turns that luck decided, in the order of the game.
 * @param {Analysis} analysis
 * @param {Moment[]} moments
 * @returns {Highlight[]}
 */
function highlightsOf({ turns, turning_points: points, mistakes }, moments) {
  const { view } = moments[0];
  /** @param {number} count */
  const momentAfter = (count) => moments.findIndex(({ actions }) => actions >= count);
  /** @type {(key: string, turn: number, color: import("../types.js").Color) => string} */
  const about = (key, turn, color) => t(keyFor(key, view, color), { turn, player: shortName(view, color) });
  const errors = mistakes.map((mistake) => {
    const { turn, at, player, gain } = mistake;
    const text = about(`analysis.point.${severityOf(mistake)}`, turn, player);
    return { index: momentAfter(at), kind: severityOf(mistake), text, figure: signedPoints(-gain) };
  });
  const strokes = points
    .filter(({ cause }) => cause === "luck")
    .map(({ turn, change }) => {
      const index = momentAfter(turns.find((each) => each.turn === turn)?.actions ?? 0);
      // Turn 0 is the deal of the first cards, which is told as good luck for the side that it favours.
      const mover = (turn ? turn % 2 : change > 0) ? "white" : "black";
      const own = mover === "white" ? change : -change;
      const luck = own > 0 ? "luck_good" : "luck_bad";
      const text = about(`analysis.point.${turn === 0 ? "deal" : luck}`, turn, mover);
      return { index, kind: "luck", text, figure: signedPoints(own) };
    });
  return [...strokes, ...errors].sort((first, second) => first.index - second.index);
}

/**
 * @param {Mistake} mistake
 * @param {Moment} moment This is the moment before the mistake.
 */
function commentOn(mistake, { view }) {
  const [played, better] = [mistake.played, solutionOf(mistake)].map((actions) => actionsText(actions, view));
  const color = t(`color.${mistake.player}`);
  return el(
    "div",
    { class: "analysis-comment" },
    el("b", {}, t(`analysis.${severityOf(mistake)}`, { color, points: pointsOf(mistake.gain) })),
    el("p", {}, el("strong", {}, t("analysis.better", { better })), " ", t("analysis.played", { played })),
  );
}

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
 * Draws the winning chances as far as the turns reach, while the computer works on the rest.
 * @param {Place} place
 * @param {Analysis["turns"]} turns
 */
function drawSoFar({ moments, goTo }, turns) {
  const reached = moments.filter(({ actions }) => actions <= turns[turns.length - 1].actions);
  const chances = turns.map(({ chance }) => chance);
  return createChart({
    label: t("analysis.chart"),
    range: [0, 1],
    series: [{ kind: "area", values: spread(turns, reached, chances) }],
    length: moments.length,
    onPick: goTo,
  }).element;
}

/**
 * @param {Place} place
 * @param {Analysis} analysis
 * @returns {(index: number) => void} The function shows the moment with that index.
 */
function drawGraph({ host, moments, goTo }, analysis) {
  const { turns } = analysis;
  const { view } = moments[0];
  const chances = turns.map(({ chance }) => chance);
  const lucks = turns.map((_, index) => turns.slice(0, index + 1).reduce((sum, { luck }) => sum + luck, 0));
  const luckScale = 0.5 / Math.max(0.5, ...lucks.map(Math.abs));
  const highlights = highlightsOf(analysis, moments);
  const chart = createChart({
    label: t("analysis.chart"),
    range: [0, 1],
    series: [
      { kind: "area", values: spread(turns, moments, chances) },
      {
        kind: "line",
        className: "analysis-luck",
        values: spread(
          turns,
          moments,
          lucks.map((luck) => 0.5 + luck * luckScale),
        ),
      },
    ],
    marks: highlights.map(({ index, kind }) => ({ index, className: kind })),
    onPick: goTo,
  });
  const [chance, luck] = [el("b"), el("span", { class: "analysis-key" })];
  const onclick = () => openSummary(analysis, { view, highlights, goTo });
  const summary = el("button", { type: "button", onclick }, t("analysis.open"));
  host.replaceChildren(
    el("div", { class: "analysis-bar" }, chance, summary, luck),
    chart.element,
    el("div", { class: "analysis-retry" }, ...retryLinks(analysis, view)),
  );

  return (index) => {
    const turn = turnAt(turns, moments[index]);
    const white = turns[turn].chance;
    chance.textContent = `${sideOf(white - 0.5)} ${percent(Math.max(white, 1 - white))}`;
    luck.textContent = t("analysis.luck", { gain: gainText(lucks[turn]) });
    chart.show(index);
  };
}

/**
 * @param {Place} place
 * @returns {Promise<import("../replay/panel.js").MountedGraph>}
 */
export async function mountAnalysis(place) {
  const { host, table, gameId, moments } = place;
  await loadStyles("css/replay/analysis.css");
  const analysis = await fetchAnalysis(host, gameId, (turns) => drawSoFar(place, turns));
  const showMoment = drawGraph(place, analysis);
  /** @type {HTMLElement | undefined} */
  let comment;

  /** @param {number} [index] */
  function show(index) {
    const moment = index === undefined ? undefined : moments[index];
    const mistake = analysis.mistakes.find(({ at }) => at === moment?.actions);
    if (index !== undefined) showMoment(index);
    if (!mistake && !comment) return;
    comment?.remove();
    comment = mistake && moment && commentOn(mistake, moment);
    if (comment) table.slots.caption.prepend(comment);
    table.element.classList.toggle("commented", Boolean(comment));
    table.suggest(mistake ? solutionOf(mistake) : [], mistake?.played);
  }

  return { show };
}
