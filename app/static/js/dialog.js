/** Modal dialogs and toasts. */

import { el, icon } from "./dom.js";
import { t } from "./i18n.js";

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
 * @param {boolean} [parts.dismissible] by Escape, the close button and a click beside it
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
  // Safari has no closedby="any". A selection that is dragged out of the dialog ends in a click too.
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

/** @typedef {{title: string, text?: string, confirm: string, danger?: boolean}} Question */

/**
 * Cancel has the focus, so that a stray Enter confirms nothing.
 * @param {Question & {signal?: AbortSignal}} question The signal takes it back, which counts as no.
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
