/**
 * Runs the page that opens a record from a file, or from typed or pasted text.
 * @import { Fault, Replay } from "./upload.js"
 */

import { addAnalysisBoard } from "../analysis/in-replay.js";
import { gameOf } from "../analysis/lines.js";
import { shareLine } from "../analysis/sharing.js";
import { openDiceReport } from "../fairness/report.js";
import { t } from "../i18n.js";
import { momentsOf } from "../replay/moments.js";
import { toolButton } from "../replay/panel.js";
import { mountReplay } from "../replay/replay.js";
import { load, store } from "../storage/storage.js";
import { el, required } from "../ui/dom.js";
import { findingsBar } from "./findings.js";
import { playOnButton } from "./play-on.js";
import { faultText, upload } from "./upload.js";

const DRAFT = "record-draft";
/** A longer draft is not saved: nobody types that much, and the seats need room in the same storage. */
const MAX_DRAFT = 100_000;

const opener = required(".record-opener", HTMLElement);
const viewer = required(".record-viewer", HTMLElement);
const summary = required(".record-summary", HTMLElement, viewer);
const tableRoot = required(".record-table", HTMLElement, viewer);
const form = required("form", HTMLFormElement, opener);
const picker = required("input[type=file]", HTMLInputElement, opener);
const text = required("textarea", HTMLTextAreaElement, opener);
const problem = required(".record-problem", HTMLElement, opener);
const submit = required("[type=submit]", HTMLButtonElement, opener);
const maxBytes = Number(form.dataset.maxBytes);

/** @type {Awaited<ReturnType<typeof mountReplay>> | undefined} */
let shown;
let requests = 0;

/** @param {boolean} replaying */
function switchTo(replaying) {
  opener.hidden = replaying;
  viewer.hidden = !replaying;
  document.body.classList.toggle("game-page", replaying);
}

/**
 * @param {Replay} uploaded
 * @param {Blob} file
 */
async function show(uploaded, file) {
  const { fault } = uploaded;
  const moments = momentsOf(uploaded.history);
  // The dice check covers what is replayed, and not what follows an illegal action.
  const replay = { ...uploaded, actions: uploaded.actions.slice(0, moments.at(-1)?.actions) };
  const forgedAction = fault?.reason === "wrong_chance" ? (fault.action_index ?? 0) : Infinity;
  const forgedAt = moments.findIndex(({ actions }) => actions > forgedAction);

  const record = await file.arrayBuffer();
  shown?.destroy();
  switchTo(true);
  // The new history entry holds the file for a reload, and lets the Back button return to the text.
  if (!history.state?.record) history.pushState({ ...history.state, record }, "");
  summary.replaceChildren(findingsBar(replay, moments));
  shown = await mountReplay(tableRoot, moments, { forgedAt, linked: true });
  const game = gameOf(moments[0].view, (replay.assumed ?? replay.actions).slice(0, replay.actions.length));
  const dice = { name: "dice", label: t("fairness.title"), symbol: "shield" };
  shown.panel.tools.append(
    addAnalysisBoard(shown, game, (actions, { line }) =>
      shareLine(game, actions, actions.length - line.length),
    ).tool,
    ...(replay.fairness.seed ? [toolButton({ ...dice, run: () => openDiceReport(replay, moments) })] : []),
    toolButton({ name: "close", label: t("record.another"), symbol: "close", run: () => history.back() }),
  );
  if (forgedAt >= 0 && !/[#?]at=/.test(location.href)) shown.cursor.goTo(forgedAt);
  viewer.scrollIntoView({ block: "end" });
  shown.panel.focus();
}

/** @param {number} line */
function selectLine(line) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, { length: more }) => length + more + 1, 0);
  text.focus();
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

/**
 * @param {Fault} fault
 * @param {Replay | undefined} replay
 * @param {Blob} file
 */
function complain(fault, replay, file) {
  const { where, why } = faultText(fault);
  const anyway =
    replay?.history.steps.length &&
    el("button", { type: "button", class: "button", onclick: () => show(replay, file) }, t("record.anyway"));
  // A game that was typed beside a board and is to go on has no result yet.
  const playOn =
    replay && fault.reason === "no_result" ? playOnButton(momentsOf(replay.history), file) : undefined;
  const notice = el(
    "div",
    { class: "notice danger" },
    el("p", {}, where && el("b", {}, where), why),
    el("div", { class: "actions" }, playOn, anyway || null),
  );
  problem.replaceChildren(notice);
  problem.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Blob} file
 * @param {{typed: boolean}} origin
 */
async function open(file, { typed }) {
  const request = ++requests;
  problem.replaceChildren();
  if (file.size > maxBytes) return complain({ code: "too_large", reason: "too_large" }, undefined, file);
  form.setAttribute("aria-busy", "true");
  const { replay, fault } = await upload(file);
  if (request !== requests) return;
  form.removeAttribute("aria-busy");
  if (fault && typed && fault.line) selectLine(fault.line);
  if (fault) complain(fault, replay, file);
  else if (replay) await show(replay, file);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  open(new Blob([text.value]), { typed: true });
});
picker.addEventListener("change", async () => {
  const [file] = picker.files ?? [];
  if (file) await open(file, { typed: false });
  // Choosing the same file again, once it is corrected, must count as a change.
  picker.value = "";
});
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  if (!opener.hidden) open(file, { typed: false });
});

/** Shows the record that the current history entry holds, up to its first fault. */
async function reopen() {
  const file = new Blob([history.state.record]);
  const { replay, fault } = await upload(file);
  if (replay) return show(replay, file);
  history.replaceState({ ...history.state, record: undefined }, "");
  if (fault) complain(fault, replay, file);
}

if (history.state?.record) reopen();
addEventListener("popstate", () => {
  if (history.state?.record) return shown || reopen();
  if (!shown) return;
  shown.destroy();
  shown = undefined;
  switchTo(false);
  submit.focus();
});

// A game typed over an evening must survive a reload.
text.value ||= load(DRAFT) ?? "";
text.addEventListener("input", () => store(DRAFT, text.value.length > MAX_DRAFT ? "" : text.value));
required("[data-example]", HTMLButtonElement, opener).addEventListener("click", () => {
  open(new Blob([required("pre", HTMLElement, opener).textContent ?? ""]), { typed: false });
});
submit.disabled = false;
