/** Starts and restarts the pages for learning, and shows a message on them in place of the table. */

import { errorText, t } from "../i18n.js";
import { el } from "../ui/dom.js";

/**
 * @param {HTMLElement} root
 * @param {string} title
 * @param {HTMLElement[]} content
 */
export function showMessage(root, title, ...content) {
  root.replaceChildren(el("div", { class: "page dead-end" }, el("h1", {}, title), ...content));
}

/**
 * Runs `begin`. If that fails, the page says why and offers another try.
 * @param {HTMLElement} root
 * @param {string} title
 * @param {() => Promise<void>} begin
 */
export function startPage(root, title, begin) {
  begin().catch((error) => {
    const onclick = () => startPage(root, title, begin);
    const retry = el("button", { class: "button primary", type: "button", onclick }, t("app.retry"));
    showMessage(root, title, el("p", { role: "alert" }, errorText(error)), retry);
  });
}

/** Forgets the progress that the history entry holds, and loads the page again. */
export function startOver() {
  history.replaceState(null, "");
  location.reload();
}
