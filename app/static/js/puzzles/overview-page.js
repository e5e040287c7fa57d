/** Adds the player's progress to the overview of the puzzles. */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { required } from "../ui/dom.js";
import { showDailyProgress } from "./daily.js";
import { countSolved, selection } from "./progress.js";

/** @type {[import("../net/wire.js").PuzzleList | undefined, unknown]} */
const [listed] = await Promise.all([
  request("GET", "api/puzzles").catch(() => undefined),
  showDailyProgress(),
]);

function showProgress() {
  if (!listed) return;
  for (const link of document.querySelectorAll("a.selection")) {
    const puzzles = selection(listed.puzzles, /** @type {HTMLAnchorElement} */ (link).search);
    const [solved, total] = [countSolved(puzzles), puzzles.length];
    required("small", HTMLElement, link).textContent = t("puzzle.count", { solved, total });
    Object.assign(required("progress", HTMLProgressElement, link), { max: total, value: solved });
  }
}

showProgress();
// The way back from a puzzle may restore this page as it was.
addEventListener("pageshow", showProgress);
