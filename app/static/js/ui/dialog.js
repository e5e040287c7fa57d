/** Shows modal dialogs, toasts and errors. */

import { errorText, t } from "../i18n.js";
import { el, icon } from "./dom.js";

const TOAST_MS = 5000;

// A live region is only heard if it was in the page before its text.
const toasts = document.body.appendChild(el("div", { class: "toasts", role: "status" }));
let opened = 0;

/**
 * @param {object} parts
 * @param {string} parts.title
 * @param {import("./dom.js").Child[]} [parts.content]
 * @param {Node[]} [parts.actions]
 * @param {string} [parts.className]
 * @param {boolean} [parts.dismissible] Escape, a close button and a click beside the dialog close it.
 * @param {() => void} [parts.onClose]
 */
export function openDialog({ title, content = [], actions = [], className, dismissible = true, onClose }) {
  const id = `dialog-title-${++opened}`;
  const close = { type: "button", class: "dialog-close", "aria-label": t("app.close") };
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: className, "aria-labelledby": id, closedby: !dismissible && "none" },
    el("h2", { id, class: "dialog-title" }, title),
    ...content,
    actions.length > 0 && el("div", { class: "dialog-actions" }, ...actions),
    dismissible && el("button", { ...close, onclick: () => dialog.close() }, icon("close")),
  );
  dialog.addEventListener("cancel", (event) => dismissible || event.preventDefault());
  // Safari has no closedby="any". The press must begin beside the dialog, because a selection that is dragged
  // out of it also ends in a click.
  let pressedBeside = false;
  dialog.addEventListener("pointerdown", ({ target, x, y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    pressedBeside = target === dialog && (x < left || x > right || y < top || y > bottom);
  });
  dialog.addEventListener(
    "click",
    ({ target }) => dismissible && pressedBeside && target === dialog && dialog.close(),
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    onClose?.();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {() => void} [onClose]
 */
export function messageDialog(title, text, onClose) {
  openDialog({ title, content: [el("p", {}, text)], onClose });
}

/** Makes a notice that stays hidden until `show` puts an error's words into it. */
export function errorNotice() {
  const element = el("p", { class: "notice danger", role: "alert", hidden: true });
  const show = (/** @type {unknown} */ error) => {
    element.textContent = errorText(error);
    element.hidden = false;
  };
  return { element, show };
}

/**
 * Opens a form with one field. It closes once `submit` has succeeded, and otherwise shows the error.
 * @param {{title: string, label: string, field: Node, confirm: string, extra?: Node}} parts
 * @param {() => Promise<unknown>} submit
 */
export function formDialog({ title, label, field, confirm, extra }, submit) {
  const problem = errorNotice();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit().then(() => dialog.close(), problem.show);
  };
  const form = el(
    "form",
    { onsubmit },
    el("label", { class: "field" }, label, field),
    problem.element,
    el("div", { class: "dialog-actions" }, extra, el("button", { class: "button primary" }, confirm)),
  );
  const dialog = openDialog({ title, content: [form] });
}

/** @typedef {{title: string, text?: string, confirm: string, danger?: boolean}} Question */

/**
 * Asks a yes-or-no question. Cancel has the focus, so that a stray Enter confirms nothing.
 * @param {Question & {signal?: AbortSignal}} question The signal withdraws the question, which counts as no.
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, text, confirm, danger = false, signal }) {
  return new Promise((resolve) => {
    const yes = { type: "button", class: danger ? "button danger" : "button primary" };
    const no = { type: "button", class: "button", autofocus: true };
    const dialog = openDialog({
      title,
      content: [text && el("p", {}, text)],
      actions: [
        el("button", { ...no, onclick: () => dialog.close() }, t("app.cancel")),
        el("button", { ...yes, onclick: () => dialog.close("yes") }, confirm),
      ],
      onClose: () => resolve(dialog.returnValue === "yes"),
    });
    signal?.addEventListener("abort", () => dialog.close());
  });
}

/** @param {string} text */
export function toast(text) {
  const notice = el("p", { class: "toast" }, text);
  toasts.replaceChildren(notice);
  setTimeout(() => notice.remove(), TOAST_MS);
}

export const toastError = (/** @type {unknown} */ error) => toast(errorText(error));
