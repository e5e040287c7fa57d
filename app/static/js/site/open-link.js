/** Opens a pasted link on this server: an installed app has no address bar, and a tunnel's address changes. */

import { t } from "../i18n.js";
import { openDialog } from "../ui/dialog.js";
import { el, pageUrl } from "../ui/dom.js";

/** @param {{title?: string, text?: string}} [words] They replace the title, and explain why a link is asked for. */
export function askForLink({ title = t("link.title"), text } = {}) {
  const field = el("input", { inputmode: "url", autocomplete: "off", autofocus: true });
  const problem = el("p", { class: "notice danger", role: "alert", hidden: true }, t("link.invalid"));

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const [, path, fragment = ""] =
      field.value.match(/\/(me)[^\s#]*(#code=[\w-]+)/) ??
      field.value.match(/\/([gpt]\/[A-Za-z0-9]+)[^\s#]*(#[\w=&-]+)?/) ??
      [];
    problem.hidden = Boolean(path);
    if (path) location.assign(pageUrl(path + fragment));
  }

  const form = el(
    "form",
    { onsubmit },
    el("label", { class: "field" }, t("link.label"), field),
    problem,
    el("button", { class: "button primary" }, t("link.open")),
  );
  openDialog({ title, className: "open-link large", content: [text && el("p", {}, text), form] });
}
