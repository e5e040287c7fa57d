/**
 * Edits a position on the board with two rows of tools, by pointer or by keyboard.
 * @import { Grab } from "../board/pointer.js"
 * @import { StartPosition as Position } from "../net/wire.js"
 * @import { Color } from "../types.js"
 */

import { coinIcon, colorOf, pieceIcon } from "../board/artwork.js";
import { createBoard } from "../board/board.js";
import { centreOf, isPoint, SQUARE, spotAt, squareRows } from "../board/geometry.js";
import { createGrid, DIRECTIONS } from "../board/grid.js";
import { watchPointer } from "../board/pointer.js";
import { t } from "../i18n.js";
import { required } from "../ui/dom.js";

const TOOL = "tool:";
/** Holds the coin's radius and the distance from a square's centre to its corners, in the board's units. */
const REACH = { coin: 28, point: 71 };
const SQUARES = squareRows("white").flat();
const POINTS = SQUARES.filter((square) => !/[h8]/.test(square));
const POINT_SPOTS = POINTS.map((point) => `T${point}`);

/** @param {string} letter */
const pictureOf = (letter) => pieceIcon(letter, colorOf(letter));

/** @param {string} point */
function squaresAround(point) {
  const { x, y } = centreOf(`T${point}`, "white");
  return SQUARES.filter((square) => {
    const centre = centreOf(square, "white");
    return Math.hypot(centre.x - x, centre.y - y) < REACH.point;
  });
}

/**
 * @param {HTMLElement} root
 * @param {() => Position} current
 * @param {(position: Position) => void} change
 */
export function createBoardEditor(root, current, change) {
  const surface = required(".board-area", HTMLElement, root);
  const board = createBoard(surface);
  const grid = createGrid(t("editor.board"), (spot) => press(spot)?.tap());
  surface.append(grid.element);
  /** @type {Color} */
  let orientation = "white";
  /** The tool is "move", "remove" or a piece's letter. */
  let tool = "move";
  /** @type {string | undefined} This spot's piece is being dragged, or a second press will move it. */
  let selected;
  /** @type {string | undefined} This spot was pressed last. */
  let held;
  /** @type {string[]} */
  let faulty = [];

  const coin = () => `T${current().traitor.at}`;

  /** @param {Record<string, string | undefined>} squares */
  function put(squares) {
    selected = undefined;
    const entries = Object.entries({ ...current().board, ...squares });
    const standing = entries.flatMap(([square, letter]) => (letter ? [[square, letter]] : []));
    change({ ...current(), board: Object.fromEntries(standing) });
  }

  /**
   * Moves a piece, or the traitor to another point. A piece that is moved off the board is removed.
   * @param {string} from
   * @param {string | undefined} to
   */
  function move(from, to) {
    if (!isPoint(from)) return put({ [from]: undefined, ...(to && { [to]: current().board[from] }) });
    if (!to || !isPoint(to)) return select(undefined);
    selected = undefined;
    change({ ...current(), traitor: { ...current().traitor, at: to.slice(1) } });
  }

  /** @param {string | undefined} spot */
  function select(spot) {
    selected = spot;
    render();
  }

  /**
   * @param {string} name
   * @returns {Grab | undefined}
   */
  function pressTool(name) {
    function choose() {
      tool = tool === name ? "move" : name;
      select(undefined);
      if (root.querySelector(".palette :focus-visible")) grid.focus();
    }
    if (name.length > 1) return void choose();
    return { picture: pictureOf(name), tap: choose, drop: (to) => to && put({ [to]: name }) };
  }

  /**
   * @param {string} spot
   * @returns {Grab | undefined}
   */
  function press(spot) {
    held = spot;
    if (spot.startsWith(TOOL)) return pressTool(spot.slice(TOOL.length));
    const letter = current().board[spot];
    const drop = (/** @type {string | undefined} */ to) => move(spot, to);

    function tap() {
      if (spot === coin()) select(selected === spot ? undefined : spot);
      else if (selected) move(selected, spot);
      else if (tool === "move") select(letter && spot);
      else put({ [spot]: tool === "remove" || tool === letter ? undefined : tool });
    }

    if (spot === coin()) return { picture: coinIcon(current().traitor), tap, drop };
    return letter ? { picture: pictureOf(letter), tap, drop } : void tap();
  }

  /** @param {{x: number, y: number}} place */
  function locate(place) {
    if (selected === coin()) return spotAt(place, orientation, { points: POINT_SPOTS, reach: REACH.point });
    return spotAt(place, orientation, { points: selected ? [] : [coin()], reach: REACH.coin });
  }

  /** @param {boolean} dragging */
  function hover(dragging) {
    if (dragging === surface.classList.contains("dragging")) return;
    surface.classList.toggle("dragging", dragging);
    selected = dragging ? held : undefined;
    render();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { spot } = /** @type {HTMLElement} */ (event.target).dataset;
    if (!spot || event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = DIRECTIONS[event.key];
    const kind = [..."PNBRQK"].find((letter) => t(`piece.${letter}.letter`) === event.key);
    if (event.key === "Escape") select(undefined);
    else if (isPoint(spot) && direction) {
      const { x, y } = centreOf(spot, orientation);
      const place = { x: x + direction[0] * SQUARE, y: y + direction[1] * SQUARE };
      move(spot, spotAt(place, orientation, { points: POINT_SPOTS, reach: 1 }));
    } else if (isPoint(spot)) return;
    else if (kind) put({ [spot]: current().board[spot] === kind ? kind.toLowerCase() : kind });
    else if (event.key === "Delete" || event.key === "Backspace") put({ [spot]: undefined });
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {string} spot */
  function describe(spot) {
    if (isPoint(spot)) return t("editor.coin", { point: spot.slice(1) });
    const letter = current().board[spot];
    if (!letter) return spot;
    const names = { piece: t(`piece.${letter.toUpperCase()}`), color: t(`color.${colorOf(letter)}`) };
    return `${spot}, ${t("editor.piece", names)}`;
  }

  function render() {
    const { board: pieces, traitor } = current();
    const marked = selected && !selected.startsWith(TOOL) ? [selected] : [];
    board.draw({
      board: pieces,
      traitor,
      orientation,
      instant: true,
      points: selected === coin() ? POINTS.filter((point) => point !== traitor.at) : [],
      marks: { threat: squaresAround(traitor.at), selected: marked, danger: faulty },
    });
    const lifted = surface.classList.contains("dragging") && held;
    for (const piece of board.element.querySelectorAll(".board-piece"))
      piece.classList.toggle("lifted", piece.getAttribute("data-at") === lifted);
    grid.render({ orientation, traitor: coin(), points: [], selected, describe });
    for (const button of root.querySelectorAll(".palette button"))
      button.setAttribute("aria-pressed", String(button.getAttribute("data-spot") === TOOL + tool));
    root.dataset.bottom = orientation;
    root.dataset.tool = tool;
  }

  surface.addEventListener("keydown", onKey, { capture: true });
  watchPointer(root, surface, { locate, press, hover }, new AbortController().signal);

  return {
    /** Clears the selection and draws the current position. */
    redraw: () => select(undefined),
    flip() {
      orientation = orientation === "white" ? "black" : "white";
      render();
    },
    /** @param {string[]} squares */
    markFaults(squares) {
      faulty = squares;
      render();
    },
  };
}
