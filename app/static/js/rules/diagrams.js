/** Draws the diagrams of the rules page with the board that games are played on. */

import { createBoard } from "../board/board.js";
import { t } from "../i18n.js";

for (const host of document.querySelectorAll("[data-diagram]")) {
  const { crop, ...drawing } = JSON.parse(host.getAttribute("data-diagram") ?? "");
  // The caption that follows says what it shows.
  createBoard(/** @type {HTMLElement} */ (host), { label: t("rules.diagram.label"), crop }).draw(drawing);
}
