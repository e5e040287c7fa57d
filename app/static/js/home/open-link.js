/** Opens a pasted link on this server: an installed app has no address bar, and a tunnel's address changes. */

import { t } from "../i18n.js";
import { openDialog } from "../ui/dialog.js";
import { el, pageUrl } from "../ui/dom.js";

export function askForLink() {
  const field = el("input", { inputmode: "url", autocomplete: "off", autofocus: true });
  const problem = el("p", { class: "notice danger", role: "alert", hidden: true }, t("home.link.invalid"));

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
    el("label", { class: "field" }, t("home.link.label"), field),
    problem,
    el("button", { class: "button primary" }, t("home.link.open")),
  );
  openDialog({ title: t("home.link"), className: "open-link", content: [form] });
}
