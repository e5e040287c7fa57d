/** Shows and copies links, also on plain HTTP, where browsers hide the clipboard. */

import { t } from "../i18n.js";
import { el, icon } from "../ui/dom.js";

const CONFIRMATION_MS = 2500;

/**
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The text goes beside the button, because nothing outside an open dialog can be selected.
    const source = el("textarea", { class: "visually-hidden", readonly: true }, text);
    button.after(source);
    source.select();
    const copied = document.execCommand("copy");
    source.remove();
    button.focus();
    return copied;
  }
}

/**
 * @param {() => string} text
 * @param {{label?: string, className?: string}} [options]
 */
export function copyButton(text, { label = t("app.copy"), className = "button" } = {}) {
  const button = el("button", { type: "button", class: className, "aria-live": "polite" });
  const rest = () => button.replaceChildren(icon("copy"), label);
  let timer = 0;
  button.addEventListener("click", async () => {
    clearTimeout(timer);
    if (await copy(text(), button)) {
      button.style.minWidth = `${button.offsetWidth}px`;
      button.replaceChildren(icon("check"), t("app.copied"));
      timer = setTimeout(rest, CONFIRMATION_MS);
    } else {
      button.replaceChildren(icon("warning"), t("app.copy_failed"));
    }
  });
  rest();
  return button;
}

/**
 * Shows a link in a read-only field, to be copied. It is not clickable, because under another host name this
 * browser has no seat and would open the game as a stranger.
 * @param {string} label
 * @param {string} url
 */
export function linkField(label, url) {
  const field = el("input", { class: "link-field", readonly: true, value: url, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  return field;
}

/**
 * Returns the parts that show a secret link: a warning, the link, and a copy button that takes the focus.
 * @param {string} url
 * @param {{warning: string, label: string, copy: string}} words
 */
export function secretLink(url, { warning, label, copy }) {
  const button = copyButton(() => url, { label: copy, className: "button danger" });
  button.autofocus = true;
  return [el("p", {}, icon("shield"), warning), linkField(label, url), button];
}
