/**
 * Presents one puzzle after another on the real table.
 * @import { ListedPuzzle, PuzzleList, PuzzleProgress } from "../net/wire.js"
 * @import { Button } from "../table/parts.js"
 */

import { createExercise, LABELS } from "../exercise/exercise.js";
import { startPage } from "../exercise/page.js";
import { actionsText, solutionReason, threatOf } from "../exercise/words.js";
import { errorText, t } from "../i18n.js";
import { request } from "../net/api.js";
import { openSharing } from "../sharing/position.js";
import { siteUrl } from "../sharing/reach.js";
import { toast } from "../ui/dialog.js";
import { pageUrl, required } from "../ui/dom.js";
import {
  countSolved,
  exchangeProgress,
  nextOf,
  outcomes,
  remember,
  rememberDay,
  selection,
  streakOn,
} from "./progress.js";

const main = required("main", HTMLElement);
const exercise = createExercise(main);
/** @type {ListedPuzzle[]} "Next" goes through these puzzles. */
let chosen = [];
let today = { daily: "", day: 0 };

/** @type {Button} */
const overview = {
  id: "overview",
  label: t("puzzle.overview"),
  icon: "list",
  run: () => location.assign(pageUrl("puzzles")),
};

/** @param {number} share */
const percent = (share) => Math.round(100 * share);

/**
 * @param {ListedPuzzle} puzzle
 * @param {{inTurn: boolean}} origin `inTurn` is false if the page's address has named the puzzle.
 */
async function present(puzzle, { inTurn }) {
  const { id } = puzzle;
  // In a mix, the theme would give half of the answer away.
  const theme = chosen.every((each) => each.theme === puzzle.theme)
    ? [t(`puzzle.theme.${puzzle.theme}`)]
    : [];
  const labels = [...theme, t(`puzzle.difficulty.${puzzle.difficulty}`)].join(" · ");
  let asking = false;

  /** @type {Button} */
  const next = {
    ...LABELS.next,
    label: t("puzzle.next"),
    run: () => present(nextOf(chosen, id), { inTurn: true }).catch((error) => toast(errorText(error))),
  };
  /** @type {Button} */
  const again = { ...LABELS.again, run: restart };
  /** @type {Button} */
  const solution = { ...LABELS.solution, run: showSolution };
  /** @type {Button} */
  const share = {
    id: "share",
    label: t("replay.share"),
    icon: "share",
    run: () => openSharing({ url: siteUrl(`puzzles/${id}`), picture: `puzzles/${id}.png` }),
  };

  function miss() {
    asking = false;
    remember(id, "missed");
  }

  function ask(text = labels) {
    asking = true;
    const title = t("puzzle.task", { color: t(`color.${exercise.question().you}`) });
    exercise.tell({ title, text, tools: [solution, overview] });
  }

  function restart() {
    exercise.restart();
    ask();
  }

  function showSolution() {
    if (!question) return;
    miss();
    const actions = [...question.solution, ...question.sequel];
    exercise.reveal(actions, threatOf(question.reason));
    exercise.tell({
      title: t("puzzle.solution", { actions: actionsText(actions, exercise.question()) }),
      text: solutionReason(question.reason),
      ways: [{ ...next, tone: "primary" }, again, share, overview],
    });
  }

  /** @param {PuzzleProgress} progress */
  function judge(progress) {
    if (!progress.solved) {
      miss();
      const ways = [{ ...again, tone: "primary" }, solution, { ...next, ...LABELS.skip }];
      return exercise.tell({ title: t("puzzle.wrong"), text: t("puzzle.wrong.text"), tone: "bad", ways });
    }
    remember(id, "solved");
    if (id === today.daily) rememberDay(today.day);
    const streak = id === today.daily ? ` ${t("puzzle.streak", streakOn(today.day))}.` : "";
    const count = { solved: countSolved(chosen), total: chosen.length };
    exercise.tell({
      title: outcomes()[id] === "solved" ? t("puzzle.solved", count) : t("puzzle.solved_late"),
      text:
        t("puzzle.chances", { chance: percent(progress.chance), otherwise: percent(progress.otherwise) }) +
        streak,
      tone: "good",
      ways: [{ ...next, tone: "primary" }, solution, share, overview],
    });
  }

  /** @param {string[]} actions */
  async function answer(actions) {
    /** @type {PuzzleProgress} */
    const progress = await request("POST", `api/puzzles/${id}`, { body: { actions } });
    if (asking && !progress.complete && progress.view.hints?.undo) ask(t("puzzle.go_on"));
    return progress;
  }

  const question = await exercise.pose(answer, judge);
  if (!question) return;
  if (inTurn && outcomes()[id] === "missed") remember(id, "due");
  history.replaceState(history.state, "", pageUrl(`puzzles/${id}${location.search}`));
  ask();
}

async function begin() {
  const kind = new URLSearchParams(location.search).get("kind");
  /** @type {[PuzzleList, unknown]} */
  const [{ puzzles, daily, day }] = await Promise.all([
    request("GET", `api/puzzles${kind ? `?kind=${encodeURIComponent(kind)}` : ""}`),
    exchangeProgress(),
  ]);
  today = { daily, day };
  const named = location.pathname.split("/").at(-1);
  chosen = selection(puzzles, location.search);
  const asked = puzzles.find(({ id }) => id === (named === "daily" ? daily : named));
  await present(asked ?? nextOf(chosen), { inTurn: !asked });
}

startPage(main, t("puzzle.title"), begin);
