/**
 * Shows the latest round's games as small boards.
 * @import { BoardView, PairingView } from "../net/wire.js"
 * @import { Scene } from "./tournament-page.js"
 */

import { t } from "../i18n.js";
import { el } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { clockBadge, createSmallBoard } from "../watching/small-board.js";
import { countdown } from "../watching/timers.js";
import { nameTag, pointsText } from "./words.js";

const GAP_PX = 22;
const SMALLEST_SIDE_PX = 64;

/**
 * Shows a score, a clock, or how long a player is still waited for.
 * @param {"white" | "black"} color
 * @param {PairingView} pairing
 * @param {BoardView} board
 */
function figure(color, { points }, { awaited, forfeit_at, clock }) {
  if (points) return el("b", { class: "score" }, pointsText(points[color] ?? 0));
  if (forfeit_at && awaited.includes(color))
    return el("span", { class: "badge warning", title: t("fixture.forfeit_in") }, countdown(forfeit_at));
  return clockBadge(clock, color);
}

/**
 * @param {ReturnType<typeof createSmallBoard>} small
 * @param {Scene} scene
 * @param {PairingView} pairing
 * @param {BoardView} board
 */
function render({ element, seats, draw }, scene, pairing, board) {
  element.classList.toggle("idle", Boolean(board.waiting || pairing.result));
  draw(board);
  for (const color of /** @type {const} */ (["white", "black"])) {
    const name = scene.names.get(pairing[color]);
    const content = [name, pairing.points, board.clock, board.awaited, board.forfeit_at];
    redraw(seats[color], content, () => [nameTag(name), figure(color, pairing, board)]);
  }
}

/** @param {HTMLElement} list */
export function createBoards(list) {
  /** @type {Map<string, ReturnType<typeof createSmallBoard>>} */
  let shown = new Map();

  /** Finds the largest side at which all boards fit on a projector, each with its two lines of text. */
  function fit() {
    const { clientWidth, clientHeight } = list;
    const sides = Array.from({ length: shown.size }, (_, index) => {
      const [columns, rows] = [index + 1, Math.ceil(shown.size / (index + 1))];
      const height = clientHeight / rows - GAP_PX;
      return Math.min(clientWidth / columns - GAP_PX, Math.max(height / 1.3, height - 90), height - 40);
    });
    list.style.setProperty("--side", `${Math.floor(Math.max(SMALLEST_SIDE_PX, ...sides))}px`);
    list.style.setProperty("--count", String(shown.size));
  }
  new ResizeObserver(fit).observe(list);

  /**
   * @param {Scene} scene
   * @param {BoardView[]} boards
   */
  return (scene, boards) => {
    const { status, rounds } = scene.view;
    const pairings = (status === "playing" && rounds.at(-1)?.pairings) || [];
    const earlier = shown;
    shown = new Map();
    for (const pairing of pairings) {
      const board = boards.find(({ id }) => id === pairing.game);
      if (!board) continue;
      const small = earlier.get(board.id) ?? createSmallBoard(board.id);
      shown.set(board.id, small);
      render(small, scene, pairing, board);
    }
    redraw(list, [...shown.keys()], () => [...shown.values()].map(({ element }) => element));
    list.hidden = shown.size === 0;
    fit();
  };
}
