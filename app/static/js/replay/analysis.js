/** The computer's winning chances over a finished game, with luck told apart from play. */

import { ApiError, request } from "../api.js";
import { openDialog } from "../dialog.js";
import { el, loadStyles } from "../dom.js";
import { errorText, language, t } from "../i18n.js";
import { createChart } from "./chart.js";

const POLL_MS = 700;
// A whole class may be waiting behind one address, and shares its limit on requests.
const WAITING_POLL_MS = 2000;

/**
 * Chances and their changes are White's, from 0 to 1.
 * @typedef {import("../net/wire.js").AnalysedTurn} Turn
 * @typedef {import("../net/wire.js").TurningPoint} TurningPoint
 * @typedef {{turns: Turn[], turning_points: TurningPoint[]}} Analysis
 * @typedef {{host: HTMLElement, gameId: string, moments: {actions: number}[], goTo: (index: number) => void}} Place
 */

const percent = new Intl.NumberFormat(language, { style: "percent" }).format;

/** @param {number} share White's */
const sideOf = (share) => t(share < 0 ? "color.black" : "color.white");

/**
 * As "White +12".
 * @param {number} change
 */
function gainText(change) {
  const points = Math.round(100 * Math.abs(change));
  return points ? `${sideOf(change)} +${points}` : "±0";
}

/**
 * @param {Turn[]} turns
 * @param {"luck" | "play"} cause
 */
const total = (turns, cause) => turns.reduce((sum, turn) => sum + turn[cause], 0);

/** @param {TurningPoint} point */
function pointText({ turn, cause, change }) {
  const mover = turn % 2 ? 1 : -1;
  const kind = `${cause}_${mover * change > 0 ? "good" : "bad"}`;
  return t(`analysis.point.${kind}`, { turn, player: sideOf(mover) });
}

/**
 * @param {Analysis} analysis
 * @param {(turn: number) => void} goToTurn
 */
function openSummary({ turns, turning_points: points }, goToTurn) {
  /** @param {TurningPoint} point */
  function entry(point) {
    const onclick = () => {
      dialog.close();
      goToTurn(point.turn);
    };
    const parts = [el("span", {}, pointText(point)), el("b", {}, gainText(point.change))];
    return el("li", {}, el("button", { type: "button", class: point.cause, onclick }, ...parts));
  }
  const totals = /** @type {const} */ (["luck", "play"]).map((cause) =>
    el("div", {}, el("dt", {}, t(`analysis.total.${cause}`)), el("dd", {}, gainText(total(turns, cause)))),
  );
  const dialog = openDialog({
    title: t("analysis.title"),
    className: "analysis-summary",
    content: [
      el("dl", {}, ...totals),
      points.length ? el("ol", {}, ...points.map(entry)) : el("p", {}, t("analysis.no_points")),
      el("p", { class: "analysis-note" }, t("analysis.explanation")),
    ],
  });
}

/**
 * @param {Place} place
 * @param {Analysis} analysis
 * @returns {(index: number) => void} shows a moment
 */
function draw({ host, moments, goTo }, analysis) {
  const { turns } = analysis;
  /** @param {number} turn the moment at which it is complete */
  const momentOf = (turn) => moments.findIndex(({ actions }) => actions >= turns[turn].actions);
  /** How many turns are complete at each moment, the deal included. */
  const complete = moments.map(({ actions }) => turns.filter((turn) => turn.actions <= actions).length);
  /** @param {number[]} values one for each turn, joined by straight lines */
  const spread = (values) =>
    moments.map(({ actions }, index) => {
      const last = complete[index] - 1;
      if (last + 1 === turns.length) return values[last];
      const along = (actions - turns[last].actions) / (turns[last + 1].actions - turns[last].actions);
      return values[last] + along * (values[last + 1] - values[last]);
    });
  const lucks = turns.map((_, index) => total(turns.slice(0, index + 1), "luck"));
  const luckScale = 0.5 / Math.max(0.5, ...lucks.map(Math.abs));
  const chart = createChart({
    label: t("analysis.chart"),
    range: [0, 1],
    series: [
      { kind: "area", values: spread(turns.map(({ chance }) => chance)) },
      {
        kind: "line",
        className: "analysis-luck",
        values: spread(lucks.map((luck) => 0.5 + luck * luckScale)),
      },
    ],
    marks: analysis.turning_points.map(({ turn, cause }) => ({ index: momentOf(turn), className: cause })),
    onPick: goTo,
  });
  const [chance, luck] = [el("b"), el("span", { class: "analysis-key" })];
  const onclick = () => openSummary(analysis, (turn) => goTo(momentOf(turn)));
  const summary = el("button", { type: "button", onclick }, t("analysis.title"));
  host.replaceChildren(el("div", { class: "analysis-bar" }, chance, summary, luck), chart.element);

  return (index) => {
    const turn = complete[index] - 1;
    const white = turns[turn].chance;
    chance.textContent = `${sideOf(white - 0.5)} ${percent(Math.max(white, 1 - white))}`;
    luck.textContent = t("analysis.luck", { gain: gainText(lucks[turn]) });
    chart.show(index);
  };
}

/**
 * @param {Place} place
 * @returns {Promise<Analysis>}
 */
async function fetchAnalysis({ host, gameId }) {
  const bar = el("progress", { "aria-label": t("analysis.working") });
  const status = el("span", { role: "status" }, t("analysis.working"));
  host.replaceChildren(el("div", { class: "analysis-wait" }, status, bar));
  for (;;) {
    const answer = await request("POST", `api/games/${gameId}/analysis`);
    if (answer.status === "done") return answer;
    const text = answer.ahead ? t("analysis.waiting", { count: answer.ahead }) : t("analysis.working");
    if (status.textContent !== text) status.textContent = text;
    bar.hidden = Boolean(answer.ahead);
    if (answer.progress) bar.value = answer.progress;
    await new Promise((resume) => setTimeout(resume, answer.ahead ? WAITING_POLL_MS : POLL_MS));
  }
}

/** @param {Place} place */
export function mountAnalysis(place) {
  let current = 0;
  /** @type {((index: number) => void) | undefined} */
  let showMoment;

  async function load() {
    await loadStyles("css/replay/analysis.css");
    try {
      showMoment = draw(place, await fetchAnalysis(place));
      showMoment(current);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const again = el("button", { type: "button", class: "button", onclick: load }, t("analysis.retry"));
      const text = error.status === 503 ? t("analysis.busy") : errorText(error);
      place.host.replaceChildren(el("div", { class: "analysis-wait", role: "alert" }, text, again));
    }
  }
  load();

  return {
    /** @param {number} index */
    show(index) {
      current = index;
      showMoment?.(index);
    },
  };
}
