/**
 * Puts a question to a learner. The server says what is legal, and when the answer is complete.
 * @import { Button } from "../table/parts.js"
 * @import { Update, View } from "../types.js"
 * @typedef {{view: View, events: import("../net/wire.js").Event[], complete: boolean}} Exercise
 */

import { t } from "../i18n.js";
import { fitText } from "../table/fit.js";
import { button } from "../table/parts.js";
import { el } from "../ui/dom.js";
import { createCoachedTable } from "./coached-table.js";

/**
 * @typedef {object} Message
 * @property {string} title
 * @property {string} [text]
 * @property {"good" | "bad"} [tone]
 * @property {Button[]} [tools] At most two of these stand beside the text.
 * @property {Button[]} [ways] These take the place of the table's controls.
 */

/**
 * @typedef {object} Task
 * @property {(answer: string[]) => Promise<Exercise>} ask
 * @property {(reply: any, answer: string[]) => void} onAnswer
 * @property {Exercise[]} replies The first is the question, and each action of the answer adds one.
 * @property {string[]} answer
 */

/** All exercises share these labels. With a `run`, each is a Button. */
export const LABELS = {
  solution: { id: "solution", label: t("exercise.solution"), icon: "eye" },
  again: { id: "again", label: t("exercise.again"), icon: "rematch" },
  next: { id: "next", label: t("exercise.next"), icon: "arrow-right" },
  skip: { id: "next", label: t("exercise.skip"), icon: "arrow-right" },
};

/** @param {HTMLElement} root Its content is replaced once the first question has come. */
export function createExercise(root) {
  const [heading, text] = [el("b"), el("span")];
  const words = el("p", { "aria-live": "polite" }, heading, " ", text);
  const toolBar = el("div", { class: "exercise-tools" });
  const box = el("section", { class: "coach exercise", "aria-label": t("exercise.coach") }, words, toolBar);
  const coached = createCoachedTable(root, box, {
    act,
    undo: async (steps = task.answer.length) => goBack(task.answer.length - steps),
  });
  const { table } = coached;
  /** @type {Task} */
  let task;
  let posed = 0;

  /**
   * @param {Exercise} reply
   * @param {Exercise} [before] If given, what has happened since is announced.
   */
  function show({ view, events }, before) {
    const news = /** @type {Update["events"]} */ (events.slice(before?.events.length));
    coached.show({ view, events: news }, { reset: !before });
  }

  /** @param {number} length This many actions of the answer are kept. */
  function goBack(length) {
    task = { ...task, answer: task.answer.slice(0, length), replies: task.replies.slice(0, length + 1) };
    show(task.replies[length]);
  }

  /** @param {HTMLElement[]} ways Without any, the table has its own controls. */
  function offer(ways) {
    table().element.classList.toggle("answered", ways.length > 0);
    table().slots.controls.replaceChildren();
    if (ways.length > 0) table().slots.controls.append(el("div", { class: "exercise-ways" }, ...ways));
  }

  /** @param {string} action */
  async function act(action) {
    const asked = task;
    const answer = [...asked.answer, action];
    const reply = await asked.ask(answer);
    if (task !== asked) return;
    task = { ...asked, answer, replies: [...asked.replies, reply] };
    show(reply, asked.replies.at(-1));
    if (reply.complete) task.onAnswer(reply, answer);
  }

  /**
   * Shows a new question and resolves with it, or with nothing if a later question has overtaken it.
   * @template {Exercise} Reply
   * @param {(answer: string[]) => Promise<Reply>} ask
   * @param {(reply: Reply, answer: string[]) => void} onAnswer
   */
  async function pose(ask, onAnswer) {
    const number = ++posed;
    const question = await ask([]);
    if (number !== posed) return undefined;
    task = { ask, onAnswer, answer: [], replies: [question] };
    if (table()) offer([]);
    show(question);
    table().element.classList.add("exercising");
    return question;
  }

  /** @param {Message} message */
  function tell({ title, text: said = "", tone, tools = [], ways = [] }) {
    const hadFocus = toolBar.contains(document.activeElement);
    heading.textContent = title;
    text.textContent = said;
    box.dataset.tone = tone ?? "";
    toolBar.replaceChildren(...tools.map(button));
    const buttons = ways.map(button);
    offer(buttons);
    fitText(box);
    (buttons[0] ?? (hadFocus ? toolBar.querySelector("button") : null))?.focus({ preventScroll: true });
  }

  function restart() {
    // This comes first, so that the table's own controls can take the focus.
    offer([]);
    goBack(0);
  }

  /**
   * Shows the question closed to input, and draws the actions on it.
   * @param {string[]} actions
   * @param {string[]} [played]
   */
  function reveal(actions, played) {
    goBack(0);
    const [question] = task.replies;
    show({ ...question, view: { ...question.view, legal: undefined, hints: undefined } });
    table().suggest(actions, played);
  }

  return { pose, tell, restart, reveal, question: () => task.replies[0].view, table };
}
