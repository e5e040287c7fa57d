/** Lets the admin copy a game's summary in either language, and has each side's luck worked out for it. */

import { pagePart } from "../net/page-part.js";
import { fetchAnalysis } from "../review/fetching.js";
import { copyButton } from "../sharing/copy.js";
import { byId, required } from "../ui/dom.js";

/** @param {HTMLElement} summary */
export async function mountSummary(summary) {
  const tools = required(".actions", HTMLElement, summary);
  const choice = required("select", HTMLSelectElement, tools);

  function showChosen() {
    for (const list of summary.querySelectorAll("ul")) list.hidden = list.lang !== choice.value;
  }

  function text() {
    const { children, dataset } = required("ul:not([hidden])", HTMLElement, summary);
    const lines = [...children].map((line) => `- ${line.textContent}`);
    return [dataset.title, ...lines, dataset.proof].filter(Boolean).join("\n");
  }

  choice.addEventListener("change", showChosen);
  tools.append(copyButton(text, { label: tools.dataset.label, className: "button primary" }));
  const gameId = summary.dataset.analyse;
  if (!gameId) return;
  await fetchAnalysis(byId("analysing"), gameId);
  byId("sentences").replaceWith(await pagePart(`admin/games/${gameId}`, "#sentences"));
  byId("analysing").replaceChildren();
  showChosen();
}
