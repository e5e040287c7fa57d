/**
 * Lets a player try their mistakes of a finished game again, each as an exercise.
 * @import { Retry } from "../net/wire.js"
 * @import { Button } from "../table/parts.js"
 * @import { Mistake } from "./fetching.js"
 */

import { createExercise, LABELS } from "../exercise/exercise.js";
import { showMessage, startOver } from "../exercise/page.js";
import { actionsText } from "../exercise/words.js";
import { errorText, t } from "../i18n.js";
import { request } from "../net/api.js";
import { toast } from "../ui/dialog.js";
import { el, pageUrl, required } from "../ui/dom.js";
import { fetchAnalysis, untilAnswered } from "./fetching.js";
import { pointsOf, solutionOf } from "./words.js";

const main = required("main", HTMLElement);
const gameId = location.pathname.split("/").at(-1) ?? "";
const color = new URLSearchParams(location.search).get("color") === "black" ? "black" : "white";
const exercise = createExercise(main);
/** @type {Mistake[]} */
let mistakes = [];
/**
 * The history entry keeps the progress over a reload. A mistake is `found` unless its solution was seen first.
 * @type {{index: number, outcomes: Record<number, "found" | "shown">}}
 */
let progress = history.state?.outcomes ? history.state : { index: 0, outcomes: {} };

/** @param {Partial<typeof progress>} change */
function note(change) {
  progress = { ...progress, ...change };
  history.replaceState(progress, "");
}

/** @param {"found" | "shown"} outcome */
const settle = (outcome) => note({ outcomes: { [progress.index]: outcome, ...progress.outcomes } });

/**
 * @param {Mistake} mistake
 * @param {string[]} actions
 * @returns {Promise<Retry>}
 */
const ask = ({ at }, actions) =>
  request("POST", `api/games/${gameId}/analysis/mistakes/${at}/answer`, { body: { actions } });

/**
 * Runs one task at a time, so that a second tap skips nothing and starts no second game.
 * @param {() => Promise<unknown>} task
 */
async function attempt(task) {
  if (main.hasAttribute("aria-busy")) return;
  main.setAttribute("aria-busy", "true");
  await task().catch((error) => toast(errorText(error)));
  main.removeAttribute("aria-busy");
}

/** @param {string[]} actions */
const inWords = (actions) => actionsText(actions, exercise.question());

/** @type {Record<string, Button>} */
const BUTTONS = {
  replay: {
    id: "replay",
    label: t("retry.game"),
    icon: "play",
    run: () => location.assign(pageUrl(`g/${gameId}#turn=${mistakes[progress.index].turn}`)),
  },
  solution: { ...LABELS.solution, run: showSolution },
  again: { ...LABELS.again, run: tryAgain },
  next: { ...LABELS.next, run: () => attempt(() => goTo(progress.index + 1)) },
};

/**
 * @param {() => Promise<Retry>} replyToAnswer
 * @returns {Button}
 */
function playOnButton(replyToAnswer) {
  async function start() {
    const [{ playOn }, { play_on: way }] = await Promise.all([import("./play-on.js"), replyToAnswer()]);
    if (way) await playOn(way);
    else toast(t("retry.won"));
  }
  return { id: "play-on", label: t("retry.play_on"), icon: "computer", run: () => attempt(start) };
}

function putQuestion() {
  const { turn, played } = mistakes[progress.index];
  exercise.tell({
    title: t("retry.question", { number: progress.index + 1, total: mistakes.length, turn }),
    text: t("retry.task", { played: inWords(played) }),
    tools: [BUTTONS.solution, { ...BUTTONS.next, ...LABELS.skip }],
  });
  exercise.table().suggest([], played);
}

function tryAgain() {
  exercise.restart();
  putQuestion();
}

function showSolution() {
  const mistake = mistakes[progress.index];
  const { better, played, gain } = mistake;
  settle("shown");
  exercise.reveal(solutionOf(mistake), played);
  exercise.tell({
    title: t("retry.solution", { points: pointsOf(gain) }),
    text: t("analysis.better", { better: inWords(solutionOf(mistake)) }),
    tools: [BUTTONS.replay],
    ways: [{ ...BUTTONS.next, tone: "primary" }, BUTTONS.again, playOnButton(() => ask(mistake, better))],
  });
}

/** @param {Retry} reply */
function judge(reply) {
  const mistake = mistakes[progress.index];
  const { grade = "bad", loss = 0 } = reply.verdict ?? {};
  const isGood = grade === "best" || grade === "good";
  const playOn = reply.play_on ? [playOnButton(async () => reply)] : [];
  const points = pointsOf(grade === "best" ? mistake.gain : loss);
  if (isGood) settle("found");
  exercise.tell({
    title: t(`retry.${grade}`),
    text: t(`retry.${grade}.text`, { points, better: inWords(solutionOf(mistake)) }),
    tools: isGood ? [BUTTONS.replay] : [BUTTONS.replay, BUTTONS.next],
    tone: isGood ? "good" : "bad",
    ways: isGood
      ? [{ ...BUTTONS.next, tone: "primary" }, BUTTONS.again, ...playOn]
      : [{ ...BUTTONS.again, tone: "primary" }, BUTTONS.solution, ...playOn],
  });
}

function showEnd() {
  const found = Object.values(progress.outcomes).filter((outcome) => outcome === "found").length;
  const total = mistakes.length;
  const back = el("a", { class: "button primary", href: pageUrl(`g/${gameId}`) }, t("retry.back"));
  exercise.table()?.destroy();
  const again = el("button", { type: "button", class: "button", onclick: startOver }, t("retry.start_over"));
  const score = total
    ? t("retry.score", { found, count: total })
    : t("retry.none", { color: t(`color.${color}`) });
  const actions = el("div", { class: "actions" }, back, total > 0 && again);
  showMessage(main, t(total ? "retry.done" : "retry.title"), el("p", {}, score), actions);
  back.focus();
}

/** @param {number} index */
async function goTo(index) {
  const mistake = mistakes[index];
  if (mistake) await exercise.pose((actions) => ask(mistake, actions), judge);
  note({ index });
  if (mistake) putQuestion();
  else showEnd();
}

async function begin() {
  const status = el("div");
  showMessage(main, t("retry.title"), status);
  mistakes = (await fetchAnalysis(status, gameId)).mistakes.filter(({ player }) => player === color);
  await untilAnswered(status, () => goTo(progress.index));
}

begin();
