/** Shows the rules at a glance over the table. */

import { t } from "../i18n.js";
import { pagePart } from "../net/page-part.js";
import { openDialog } from "../ui/dialog.js";
import { loadStyles } from "../ui/dom.js";

/** @param {string} query It names the game's house rules and edition, as in a link to the rules. */
export async function openRules(query) {
  const [summary] = await Promise.all([
    pagePart(`rules/summary${query}`, ".rules-summary"),
    loadStyles("css/pages/rules-summary.css"),
  ]);
  summary.querySelector("a")?.setAttribute("target", "_blank");
  if (document.querySelector(".rules-dialog")) return;
  const dialog = openDialog({ title: t("app.rules"), className: "rules-dialog large", content: [summary] });
  // The only link is at the end, and must not scroll the dialog there by taking the focus.
  /** @type {HTMLElement | null} */ (dialog.querySelector(".dialog-close"))?.focus();
}
