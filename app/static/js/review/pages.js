/**
 * Draws the pages of a review under its graph: the overview, and each moment that mattered.
 * @import { Replay } from "../replay/panel.js"
 * @import { Analysis, Mistake } from "./fetching.js"
 * @import { Highlight } from "./highlights.js"
 * @import { Setting } from "./review.js"
 */

import { actionsText, isAgainst, reasonText } from "../exercise/words.js";
import { t } from "../i18n.js";
import { shortName } from "../naming.js";
import { toolButton } from "../replay/panel.js";
import { otherColor } from "../storage/seats.js";
import { toastError } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { createGraph } from "./graph.js";
import { chiefOf, decidedText, highlightsOf } from "./highlights.js";
import { playOut } from "./playback.js";
import { createRetry } from "./retry.js";
import { highlightList, openSummary } from "./summary.js";
import { signedPoints, solutionOf } from "./words.js";

/** A moment's arrows are in sight for this long before its consequence is played. */
const READING_MS = 1400;

/**
 * Says what was played and what was better. The reason stands with the line that it is about.
 * @param {Highlight} highlight
 * @param {import("../types.js").View} view
 */
function explanation({ mistake, why }, view) {
  if (!mistake) return [el("p", {}, why)];
  const [played, better] = [mistake.played, solutionOf(mistake)].map((actions) => actionsText(actions, view));
  const side = mistake.reason && (isAgainst(mistake.reason) ? "played" : "better");
  return Object.entries({ played, better }).map(([kind, text]) =>
    el(
      "p",
      { class: kind },
      t(`review.${kind}`, { [kind]: text }),
      " ",
      kind === side &&
        mistake.reason &&
        el(
          "strong",
          {},
          reasonText(mistake.reason, { opponent: shortName(view, otherColor(mistake.player)) }),
        ),
    ),
  );
}

/** @param {Mistake} mistake */
const betterLine = ({ at, better, then }) => ({ at, actions: [...better, ...then] });

/**
 * Returns the line that shows best what a moment was about.
 * @param {Highlight} highlight
 */
function lineOf({ mistake, gamble }) {
  if (gamble) return { at: gamble.at, actions: [gamble.outcome] };
  const { at, actions } = betterLine(/** @type {Mistake} */ (mistake));
  return { at, actions: mistake?.reason?.consequence ?? actions };
}

/**
 * @param {Replay & Setting} replay
 * @param {HTMLElement} host
 * @param {Analysis} analysis
 * @returns {(index?: number) => void} The function shows that moment, or without one takes its marks away.
 */
export function drawReview(replay, host, analysis) {
  const { table, cursor } = replay;
  const { view } = cursor.moments[cursor.last];
  const highlights = highlightsOf(analysis, cursor.moments);
  const chief = chiefOf(highlights, analysis, view);
  const graph = createGraph(cursor, analysis.turns, highlights);
  const page = el("div", { class: "review-page" });
  const retry = createRetry(replay, () => page.querySelector("button")?.focus({ preventScroll: true }));
  /** @type {Highlight | undefined} The viewer has asked for this moment, which may share its index with another. */
  let chosen;
  /** @type {AbortController | undefined} */
  let playing;

  function stopPlaying() {
    if (!playing) return;
    playing.abort();
    playing = undefined;
    table.lookAt(cursor);
  }

  /** @param {Highlight | undefined} highlight */
  function mark(highlight) {
    const mistake = highlight?.mistake;
    // The table wipes its marks at each step, and may hear of the step after the review does.
    queueMicrotask(() => table.suggest(mistake ? solutionOf(mistake) : [], mistake?.played));
  }

  /**
   * @param {Highlight} highlight
   * @param {ReturnType<typeof lineOf>} line
   */
  async function play(highlight, line, pause = 0) {
    stopPlaying();
    mark(highlight);
    const own = new AbortController();
    playing = own;
    await new Promise((resume) => setTimeout(resume, pause));
    if (!own.signal.aborted) await playOut(replay, line, own.signal).catch(toastError);
    if (own.signal.aborted) return;
    stopPlaying();
    mark(highlight);
  }

  /** @param {Highlight} highlight */
  function choose(highlight) {
    chosen = highlight;
    cursor.goTo(highlight.index);
    show(highlight.index);
  }

  /** @param {Highlight} highlight */
  function goTo(highlight) {
    choose(highlight);
    page.querySelector("h2")?.focus({ preventScroll: true });
    play(highlight, lineOf(highlight), READING_MS);
  }

  /** @param {Highlight} highlight */
  function tryAgain(highlight) {
    choose(highlight);
    if (highlight.mistake) retry(highlight.mistake).catch(toastError);
  }

  const ways = { goTo, tryAgain };
  const overview = [
    el("p", { class: "review-verdict" }, decidedText(analysis, view)),
    chief.length > 0 ? highlightList(chief, ways) : el("p", {}, t("review.no_points")),
    el(
      "div",
      { class: "review-tools" },
      toolButton({
        name: "all",
        label:
          highlights.length > chief.length
            ? t("review.all", { count: highlights.length })
            : t("review.figures"),
        symbol: "list",
        run: () => openSummary(analysis, view, highlightList(highlights, ways)),
      }),
      toolButton({
        name: "dice",
        label: t("fairness.title"),
        symbol: "shield",
        run: () => replay.checkDice().catch(toastError),
      }),
    ),
  ];

  /** @param {Highlight} highlight */
  function momentPage(highlight) {
    const { mistake, index, title, change, kind } = highlight;
    const order = chief.includes(highlight) ? chief : highlights;
    const next = order[order.indexOf(highlight) + 1];
    /** @type {(name: string, symbol: string, run: () => unknown) => HTMLElement} */
    const tool = (name, symbol, run) => toolButton({ name, label: t(`review.tool.${name}`), symbol, run });
    const shown = mistake && { at: mistake.at, actions: mistake.reason?.consequence ?? mistake.played };
    return [
      el(
        "h2",
        { class: kind, tabindex: -1 },
        el("span", {}, title),
        el("b", { class: "numeric" }, signedPoints(change)),
      ),
      ...explanation(highlight, cursor.moments[index].view),
      el(
        "div",
        { class: "review-tools" },
        tool("overview", "list", () => showOverview()),
        tool("played", "play", () => play(highlight, shown ?? lineOf(highlight))),
        mistake && tool("better", "check", () => play(highlight, betterLine(mistake))),
        mistake && tool("retry", "rematch", () => tryAgain(highlight)),
        next && tool("next-moment", "arrow-right", () => goTo(next)),
      ),
    ];
  }

  function showOverview() {
    stopPlaying();
    mark(undefined);
    page.replaceChildren(...overview);
    page.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {number} [index] */
  function show(index) {
    stopPlaying();
    if (chosen?.index !== index) chosen = undefined;
    const highlight = chosen ?? highlights.find((each) => each.index === index);
    mark(highlight);
    if (index === undefined) return;
    graph.show(index);
    if (highlight) page.replaceChildren(...momentPage(highlight));
    else if (!overview[0].isConnected) page.replaceChildren(...overview);
  }

  host.replaceChildren(graph.element, page);
  page.replaceChildren(...overview);
  return show;
}
