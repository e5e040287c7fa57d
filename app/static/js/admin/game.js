/** Draws the position on the admin's page of a game. */

import { createBoard } from "../board/board.js";
import { required } from "../dom.js";

const host = required(".position", HTMLElement);
createBoard(host, { label: "The board as it stands" }).draw(JSON.parse(host.dataset.position ?? ""));
