/**
 * Lets a player try one of a game's mistakes again, as an exercise that takes the replay's place.
 * @import { Retry } from "../net/wire.js"
 * @import { Replay } from "../replay/panel.js"
 * @import { Button } from "../table/parts.js"
 * @import { Mistake } from "./fetching.js"
 * @import { Setting } from "./review.js"
 */

import { createSidePlace } from "../analysis/in-replay.js";
import { createExercise, LABELS } from "../exercise/exercise.js";
import { actionsText, isAgainst, reasonText } from "../exercise/words.js";
import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { toastError } from "../ui/dialog.js";
import { loadStyles } from "../ui/dom.js";
import { pointsOf, solutionOf } from "./words.js";

/**
 * @param {Replay & Setting} replay Its cursor stands before the mistake that is tried.
 * @param {() => void} onReturn
 * @returns {(mistake: Mistake) => Promise<void>}
 */
export function createRetry(replay, onReturn) {
  const place = createSidePlace(replay);
  const exercise = createExercise(place.root);
  replay.panel.signal.addEventListener("abort", () => exercise.table()?.destroy());
  /** @type {Mistake} */
  let mistake;

  /** @param {string[]} actions */
  const inWords = (actions) => actionsText(actions, exercise.question());

  function leave() {
    place.use(false);
    onReturn();
  }

  /** @type {Record<string, Button>} */
  const buttons = {
    back: { id: "to-review", label: t("table.review"), icon: "close", run: leave },
    solution: { ...LABELS.solution, run: showSolution },
    again: { ...LABELS.again, run: tryAgain },
  };
  const done = { ...buttons.back, label: t("retry.back"), tone: "primary" };

  /**
   * @param {string[]} line
   * @returns {Button}
   */
  function analyseButton(line) {
    function run() {
      place.use(false);
      replay.analyse({ line }).catch(toastError);
    }
    return { id: "analyse", label: t("retry.go_on"), icon: "move", run };
  }

  function putQuestion() {
    exercise.tell({
      title: t("retry.question", mistake),
      text: t("retry.task", { played: inWords(mistake.played) }),
      tools: [buttons.solution, buttons.back],
    });
    exercise.table().suggest([], mistake.played);
  }

  function tryAgain() {
    exercise.restart();
    putQuestion();
  }

  function showSolution() {
    const { better, played, reason } = mistake;
    exercise.reveal(solutionOf(mistake), played);
    exercise.tell({
      title: t("review.better", { better: inWords(solutionOf(mistake)) }),
      text:
        reason &&
        (isAgainst(reason) ? t("retry.avoids", { reason: reasonText(reason) }) : reasonText(reason)),
      ways: [done, buttons.again, analyseButton(better)],
    });
  }

  /**
   * @param {Retry} reply
   * @param {string[]} answer
   */
  function judge(reply, answer) {
    const { grade = "bad", loss = 0 } = reply.verdict ?? {};
    const isGood = grade === "best" || grade === "good";
    const points = pointsOf(grade === "best" ? mistake.gain : loss);
    exercise.tell({
      title: t(`retry.${grade}`),
      text: t(`retry.${grade}.text`, { points, better: inWords(solutionOf(mistake)) }),
      tools: isGood ? [] : [buttons.back],
      tone: isGood ? "good" : "bad",
      ways: isGood
        ? [done, buttons.again, analyseButton(answer)]
        : [{ ...buttons.again, tone: "primary" }, buttons.solution, analyseButton(answer)],
    });
  }

  return async (chosen) => {
    mistake = chosen;
    const path = `api/games/${replay.gameId}/analysis/mistakes/${mistake.at}/answer`;
    await loadStyles("css/pages/exercise.css");
    if (!(await exercise.pose((actions) => request("POST", path, { body: { actions } }), judge))) return;
    place.use(true);
    putQuestion();
    place.root.querySelector("button")?.focus({ preventScroll: true });
  };
}
