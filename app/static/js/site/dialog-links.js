/**
 * Lets a link with `data-opens` open a dialog on this page. Its address leads to the same thing elsewhere, for
 * a new tab, and for the error pages, which do not load this module.
 */

import { openStartSheet, wishIn } from "../start/sheet.js";
import { toastError } from "../ui/dialog.js";
import { askForLink } from "./open-link.js";

/** @param {HTMLAnchorElement} link */
function dialogOf(link) {
  const { opens } = link.dataset;
  if (opens === "start") return () => openStartSheet(wishIn(new URLSearchParams(link.search)));
  if (opens === "link") return async () => askForLink();
  // Only a table is worth staying at for the rules.
  if (!document.querySelector(".table")) return undefined;
  return async () => (await import("../rules/summary.js")).openRules(link.search);
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-opens]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const open = dialogOf(link);
  if (!open) return;
  event.preventDefault();
  open().catch(toastError);
});
