/**
 * Asks for a finished game's analysis, and waits for it. Chances and their changes run from 0 to 1.
 * @typedef {Working & Required<Pick<Working, "turns" | "mistakes" | "players">>} Analysis
 * @typedef {import("../net/wire.js").Analysis} Working
 * @typedef {import("../net/wire.js").AnalysedMistake} Mistake
 * @typedef {(turns: Analysis["turns"]) => HTMLElement} Preview It draws the turns that are done so far.
 */

import { errorText, t } from "../i18n.js";
import { ApiError, request } from "../net/api.js";
import { el } from "../ui/dom.js";

const POLL_MS = 200;
// A whole class may be waiting behind one address, and shares its limit on requests.
const WAITING_POLL_MS = 2000;

/** @param {Working} answer */
function statusOf({ getting_ready: compiled, ahead }) {
  if (compiled !== undefined)
    return t("error.unavailable.getting_ready", { percent: Math.round(100 * compiled) });
  return ahead ? t("review.waiting", { count: ahead }) : t("review.working");
}

/**
 * @param {HTMLElement} host
 * @param {string} gameId
 * @param {Preview} [preview]
 * @returns {Promise<Analysis>}
 */
async function poll(host, gameId, preview) {
  const bar = el("progress", { "aria-label": t("review.working") });
  const status = el("span", { role: "status" }, t("review.working"));
  const wait = el("div", { class: "review-wait" }, status, bar);
  host.replaceChildren(wait);
  for (let pause = POLL_MS; ; pause *= 1.1) {
    const answer = await request("POST", `api/games/${gameId}/analysis`);
    if (answer.status === "done") return answer;
    if (status.textContent !== statusOf(answer)) status.textContent = statusOf(answer);
    const share = answer.getting_ready ?? answer.progress;
    if (share) bar.value = share;
    // The graph grows from left to right, and so takes the place of the bar.
    const graph = answer.turns && preview?.(answer.turns);
    bar.hidden = Boolean(answer.ahead || graph);
    if (graph) host.replaceChildren(wait, graph);
    const until = answer.ahead ? WAITING_POLL_MS : Math.min(pause, WAITING_POLL_MS);
    await new Promise((resume) => setTimeout(resume, until));
  }
}

/**
 * Runs `task` until it succeeds. After a refusal, `host` says why and offers another try.
 * @template T
 * @param {HTMLElement} host
 * @param {() => Promise<T>} task
 */
async function untilAnswered(host, task) {
  for (;;) {
    try {
      return await task();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const text = error.status === 503 ? t("review.busy") : errorText(error);
      await new Promise((onclick) => {
        const again = el("button", { type: "button", class: "button", onclick }, t("app.retry"));
        host.replaceChildren(el("div", { class: "review-wait", role: "alert" }, text, again));
      });
    }
  }
}

/**
 * @param {HTMLElement} host This element shows the progress.
 * @param {string} gameId
 * @param {Preview} [preview]
 */
export const fetchAnalysis = (host, gameId, preview) =>
  untilAnswered(host, () => poll(host, gameId, preview));
