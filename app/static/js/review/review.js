/**
 * Adds a game's review to its replay, and has the game analysed when the review is first opened.
 * @import { Game } from "../analysis/lines.js"
 * @import { Replay } from "../replay/panel.js"
 */

import { t } from "../i18n.js";
import { toolButton } from "../replay/panel.js";
import { el, loadStyles } from "../ui/dom.js";
import { fetchAnalysis } from "./fetching.js";
import { createGraph } from "./graph.js";
import { drawReview } from "./pages.js";

/**
 * @typedef {object} Setting
 * @property {string} gameId
 * @property {Game} game
 * @property {(from: {line: string[]}) => Promise<void>} analyse Opens the analysis board.
 * @property {() => Promise<void>} checkDice
 */

/** @param {Replay & Setting} replay */
export function addReview(replay) {
  const { table, cursor, panel, gameId } = replay;
  const host = el("section", { class: "review", "aria-label": t("table.review"), hidden: true });
  /** @type {ReturnType<typeof drawReview> | undefined} */
  let showMoment;
  let isAsked = false;
  const show = () => showMoment?.(host.hidden || panel.signal.aborted ? undefined : cursor.index());

  async function toggle() {
    await loadStyles("css/replay/review.css");
    host.hidden = !host.hidden;
    table.element.classList.toggle("reviewing", !host.hidden);
    tool.setAttribute("aria-pressed", String(!host.hidden));
    if (isAsked) return show();
    isAsked = true;
    const analysis = await fetchAnalysis(host, gameId, (turns) => createGraph(cursor, turns).element);
    showMoment = drawReview(replay, host, analysis);
    show();
  }

  const tool = toolButton({
    name: "review",
    label: t("table.review"),
    symbol: "hint",
    tone: "primary",
    run: () => table.attempt(toggle),
  });
  tool.setAttribute("aria-pressed", "false");
  panel.element.prepend(host);
  cursor.subscribe(show);
  panel.signal.addEventListener("abort", () => {
    show();
    table.element.classList.remove("reviewing");
  });
  return { tool };
}
