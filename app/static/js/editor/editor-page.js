/**
 * Runs the editor, whose position is changed on the board, in the fields or as text. The server checks it.
 * @import { CheckedSetup, StartPosition as Position } from "../net/wire.js"
 */

import { forOthers, mountHouseRules, optionsOf } from "../house-rules/form.js";
import { linkTo } from "../house-rules/words.js";
import { errorText, t } from "../i18n.js";
import { request } from "../net/api.js";
import { copyButton } from "../sharing/copy.js";
import { openStartSheet } from "../start/sheet.js";
import { toastError } from "../ui/dialog.js";
import { byId, el, pageUrl, required } from "../ui/dom.js";
import { createBoardEditor } from "./board-editor.js";
import { markCounts, readFields, writeFields } from "./fields.js";
import { verdictOf } from "./verdict.js";

const root = required(".editor", HTMLElement);
const fields = required(".editor-fields", HTMLFormElement);
const verdict = required(".editor-verdict", HTMLElement);
const play = required("#editor-play", HTMLFormElement);
const text = required("#position-text", HTMLTextAreaElement);
const undoButton = required("#undo", HTMLElement);
const query = new URLSearchParams(location.search);

/** @type {Position} */
const setup = JSON.parse(root.dataset.setup ?? "");
let position = setup;
/** @type {Position[]} */
const earlier = [];
/** @type {string | undefined} Holds typed text until the server has turned it into a position. */
let typed = query.get("position")?.replaceAll("_", " ");
let playable = false;
let edits = 0;
/** @type {Promise<void> | undefined} */
let checking;

const board = createBoardEditor(required(".editor-board", HTMLElement), () => position, change);

function show() {
  // Rewriting unchanged fields would shift the cards of a hand into its first slots.
  if (!isSame({ ...position, ...readFields(fields) }, position)) writeFields(fields, position);
  markCounts(fields);
  board.redraw();
  undoButton.setAttribute("aria-disabled", String(earlier.length === 0));
}

/**
 * @param {Position} one
 * @param {Position} other
 */
function isSame(one, other) {
  /** @type {(key: string, value: unknown) => unknown} */
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
}

/** @param {Position} next */
function adopt(next) {
  if (!isSame(next, position)) earlier.push(position);
  position = next;
  typed = undefined;
  show();
}

/** @param {Position} next */
function change(next) {
  adopt(next);
  check();
}

function undo() {
  position = earlier.pop() ?? position;
  change(position);
}

/** @param {CheckedSetup} checked */
function accept(checked) {
  const isTyping = typed !== undefined && document.activeElement === text;
  if (typed !== undefined && checked.position) adopt(checked.position);
  if (checked.text) {
    if (!isTyping) text.value = checked.text;
    const link = linkTo("editor", { position: checked.text, rules: checked.options_text });
    history.replaceState(history.state, "", link);
  }
  playable = checked.problems.length === 0;
  board.markFaults(checked.problems.flatMap(({ params }) => (params.square ? [String(params.square)] : [])));
  tell(verdictOf(checked));
}

/** @param {HTMLElement} notice */
function tell(notice) {
  // An unchanged verdict stays in place, because a screen reader would read a new one aloud.
  if (notice.textContent !== verdict.textContent) verdict.replaceChildren(notice);
  verdict.classList.toggle("urgent", !notice.classList.contains("primary"));
  for (const id of ["play-position", "analyse"]) byId(id).setAttribute("aria-disabled", String(!playable));
}

/** Has the server check the position, one request at a time, until the latest edit is checked. */
async function checkLatest() {
  for (let asked = -1; asked !== edits; ) {
    asked = edits;
    try {
      const body = { options: optionsOf(play), position: typed ?? position };
      const checked = await request("POST", "api/positions/check", { body });
      if (asked === edits) accept(checked);
    } catch (error) {
      playable = false;
      const retry = el("button", { type: "button", class: "button", onclick: check }, t("app.retry"));
      tell(el("p", { class: "notice danger" }, errorText(error), " ", retry));
    }
  }
  checking = undefined;
}

function check() {
  edits++;
  checking ??= checkLatest();
}

/** Opens the start sheet. It proposes the side that is to move. */
async function offerGame() {
  await checking;
  if (!playable) return verdict.focus();
  const terms = { color: position.turn, options: optionsOf(play), rated: false };
  await openStartSheet({ title: t("editor.play"), terms, position });
}

/** Opens the analysis board, whose link names a position as this page's does. */
async function analyse() {
  await checking;
  if (playable) location.assign(pageUrl(`analysis${location.search}`));
  else verdict.focus();
}

byId("analyse").addEventListener("click", analyse);
fields.addEventListener("change", () => change({ ...position, ...readFields(fields) }));
text.addEventListener("input", () => {
  typed = text.value;
  check();
});
required(".house-rules", HTMLElement).addEventListener("change", check);
undoButton.addEventListener("click", undo);
required("#flip", HTMLElement).addEventListener("click", board.flip);
required("#setup", HTMLElement).addEventListener("click", () => change(setup));
required("#clear", HTMLElement).addEventListener("click", () => change({ ...position, board: {} }));
addEventListener("keydown", (event) => {
  const inText = event.target instanceof Element && event.target.matches("textarea, dialog input");
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || inText) return;
  event.preventDefault();
  undo();
});
addEventListener("online", check);

required("#copying", HTMLElement).append(
  copyButton(() => forOthers(location.href), { label: t("editor.copy_link") }),
  copyButton(() => text.value, { label: t("editor.copy_text") }),
);
text.value = typed ?? "";
mountHouseRules(play);
play.addEventListener("submit", (event) => {
  event.preventDefault();
  offerGame().catch(toastError);
});
writeFields(fields, position);
show();
check();
await checking;
// Undo must not return to the standard set-up, which was shown only until the link's position arrived.
if (edits === 1) earlier.length = 0;
show();
