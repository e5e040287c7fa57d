/**
 * Asks for a finished game's analysis, and waits for it. Chances and their changes run from 0 to 1.
 * @typedef {Required<import("../net/wire.js").Analysis>} Analysis
 * @typedef {import("../net/wire.js").AnalysedMistake} Mistake
 */

import { errorText, t } from "../i18n.js";
import { ApiError, request } from "../net/api.js";
import { el } from "../ui/dom.js";

const POLL_MS = 700;
// A whole class may be waiting behind one address, and shares its limit on requests.
const WAITING_POLL_MS = 2000;

/**
 * @param {HTMLElement} host
 * @param {string} gameId
 * @returns {Promise<Analysis>}
 */
async function poll(host, gameId) {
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

/**
 * Runs `task` until it succeeds. After a refusal, `host` says why and offers another try.
 * @template T
 * @param {HTMLElement} host
 * @param {() => Promise<T>} task
 */
export async function untilAnswered(host, task) {
  for (;;) {
    try {
      return await task();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const text = error.status === 503 ? t("analysis.busy") : errorText(error);
      await new Promise((onclick) => {
        const again = el("button", { type: "button", class: "button", onclick }, t("analysis.retry"));
        host.replaceChildren(el("div", { class: "analysis-wait", role: "alert" }, text, again));
      });
    }
  }
}

/**
 * @param {HTMLElement} host This element shows the progress.
 * @param {string} gameId
 */
export const fetchAnalysis = (host, gameId) => untilAnswered(host, () => poll(host, gameId));
