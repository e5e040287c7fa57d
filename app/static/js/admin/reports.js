/** Draws the position beside each report. */

import { createBoard } from "../board/board.js";

for (const host of document.querySelectorAll("[data-position]")) {
  createBoard(host, { coordinates: false }).draw(JSON.parse(host.getAttribute("data-position") ?? ""));
}
