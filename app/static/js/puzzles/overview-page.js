/** Adds this browser's progress to the overview of the puzzles. */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { required } from "../ui/dom.js";
import { countSolved, outcomes, selection } from "./progress.js";

/** @type {import("../net/wire.js").PuzzleList | undefined} */
const listed = await request("GET", "api/puzzles").catch(() => undefined);

function showProgress() {
  if (!listed) return;
  for (const link of document.querySelectorAll("a.selection")) {
    const puzzles = selection(listed.puzzles, /** @type {HTMLAnchorElement} */ (link).search);
    const [solved, total] = [countSolved(puzzles), puzzles.length];
    required("small", HTMLElement, link).textContent = t("puzzle.count", { solved, total });
    Object.assign(required("progress", HTMLProgressElement, link), { max: total, value: solved });
  }
  required(".daily-puzzle .badge", HTMLElement).hidden = outcomes()[listed.daily] !== "solved";
}

showProgress();
// The way back from a puzzle may restore this page as it was.
addEventListener("pageshow", showProgress);
