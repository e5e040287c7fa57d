/** Adds the player's progress to the puzzle of the day. */

import { t } from "../i18n.js";
import { required } from "../ui/dom.js";
import { exchangeProgress, streakOn } from "./progress.js";

/** Resolves once the progress from the player's other devices is known too. */
export async function showDailyProgress() {
  const section = required(".daily-puzzle", HTMLElement);

  function show() {
    const { count, isDone } = streakOn(Number(section.dataset.day));
    required(".done", HTMLElement, section).hidden = !isDone;
    const streak = required(".streak", HTMLElement, section);
    Object.assign(streak, { hidden: count === 0, textContent: t("puzzle.streak", { count }) });
  }

  show();
  // The way back from a puzzle may restore this page as it was.
  addEventListener("pageshow", show);
  await exchangeProgress();
  show();
}
