/**
 * Draws the table's board with its marks and the promotion chooser, and takes the player's input on it.
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { colorOf, pieceIcon, pieceUrl } from "../../board/artwork.js";
import { createBoard } from "../../board/board.js";
import { BOARD, centreOf, isPoint, SQUARE, spotAt } from "../../board/geometry.js";
import { createGrid } from "../../board/grid.js";
import { watchPointer } from "../../board/pointer.js";
import { t } from "../../i18n.js";
import { el } from "../../ui/dom.js";
import { button, refill } from "../parts.js";
import { lastTurnMarks } from "../state/history.js";
import {
  choosable,
  endsOf,
  isReserve,
  originsOf,
  selectedOrigin,
  TRAITOR,
  targetsOf,
} from "../state/notation.js";
import { threatsIn } from "../state/threats.js";
import { decidesOnBoard, press } from "./selection.js";

/** A press hits a point within this many board units. The reach grows once the coin is selected. */
const REACH = { coin: 28, target: 44 };
const PROMOTIONS = ["Q", "R", "B", "N", "K"];
const SPOKEN_MARKS = /** @type {const} */ ([
  "target",
  "capture",
  "danger",
  "attacker",
  "caution",
  "threat",
  "last",
  "planned",
]);

/**
 * @param {Scene} scene
 * @returns {import("../../board/marks.js").Suggestion[]}
 */
function suggestionsOf({ suggested, premove, view }) {
  const lines = { played: [], better: [], ...suggested, premove: premove ? [premove] : [] };
  return /** @type {const} */ (["played", "better", "premove"]).flatMap((kind) => {
    const color = (kind === "premove" ? view.you : view.actor) ?? "white";
    let traitor = `T${view.position.traitor.at}`;
    return lines[kind].flatMap((action) => {
      const { origin, target } = endsOf(action) ?? {};
      if (!origin) return [];
      if (!target) return { kind, to: origin };
      if (isReserve(origin)) return { kind, to: target, piece: pieceUrl(origin[0], color) };
      const from = origin === TRAITOR ? traitor : origin;
      if (isPoint(target)) traitor = target;
      return { kind, from, to: target };
    });
  });
}

/** @param {Scene} scene */
function pictureOf(scene) {
  const { view, legal, bottom } = scene;
  const { board, traitor } = view.position;
  /** @param {string | undefined} origin */
  const spotsOf = (origin) =>
    !origin || isReserve(origin) ? [] : [origin === TRAITOR ? `T${traitor.at}` : origin];
  const origin = selectedOrigin(scene);
  const targets = targetsOf(choosable(scene), origin);
  const squares = targets.filter((spot) => !isPoint(spot));
  // A premove follows so quickly that the player has not seen what it answers.
  const lastTurn = lastTurnMarks(scene.events, scene.premoved?.played);
  // Movable pieces are marked only where a card or a roll restricts them.
  const unusual = decidesOnBoard(scene) && view.decision !== "move" && view.decision !== "shift";
  const threats = threatsIn(scene);
  const attacks = threats.captures.flatMap((action) => endsOf(action) ?? []);
  /** @param {string} action */
  const bothEnds = (action) => [endsOf(action)?.origin, endsOf(action)?.target].flatMap(spotsOf);
  return {
    board,
    traitor,
    orientation: bottom,
    arrows: scene.suggested?.better.length ? [] : lastTurn.arrows,
    suggestions: suggestionsOf(scene),
    attacks: attacks
      .filter(({ origin }) => origin !== TRAITOR)
      .map(({ origin, target = origin }) => [origin, target]),
    points: targets.filter(isPoint).map((spot) => spot.slice(1)),
    marks: {
      last: lastTurn.squares,
      threat: view.threats?.traitor ?? [],
      danger: threats.kings,
      attacker: attacks.flatMap(({ origin }) => spotsOf(origin)),
      caution: threats.afterFlip.filter((square) => !threats.kings.includes(square)),
      selected: spotsOf(origin ?? view.promotion),
      movable: unusual ? originsOf(legal).flatMap(spotsOf) : [],
      target: squares.filter((square) => !board[square]),
      capture: squares.filter((square) => board[square]),
      hint: scene.pointed.flatMap(bothEnds),
      planned: bothEnds(scene.premove ?? ""),
    },
  };
}

/**
 * Describes a square or point for a screen reader.
 * @param {string} spot
 * @param {ReturnType<typeof pictureOf>} picture
 */
function describe(spot, { board, traitor, marks }) {
  const point = spot.slice(1);
  if (spot === `T${traitor.at}`) {
    const owner = t(`color.${traitor.owner}`);
    return t("table.traitor.label", { owner, value: traitor.value, squares: marks.threat.join(", ") });
  }
  if (isPoint(spot)) return t("table.traitor.step", { point });
  const letter = board[spot];
  const piece = letter ? [`${t(`piece.${letter.toUpperCase()}`)} (${t(`color.${colorOf(letter)}`)})`] : [];
  const marked = SPOKEN_MARKS.filter((kind) => marks[kind].includes(spot)).map((kind) =>
    t(`table.mark.${kind}`),
  );
  return [spot, ...piece, ...marked].join(", ");
}

/**
 * Creates the column of pieces over a promoting pawn's file. Only a choice or an undo closes it.
 * @param {Controls} controls
 */
function createPromotionChooser(controls) {
  const element = el("div", { class: "promotion", role: "group", "aria-label": t("decision.promote") });

  /** @param {Scene} scene */
  function render({ view, legal, pending, bottom }) {
    const pieces = pending ? [] : PROMOTIONS.filter((piece) => legal.includes(`promote:${piece}`));
    const color = view.promotion ? colorOf(view.position.board[view.promotion]) : bottom;
    const { x, y } = centreOf(view.promotion ?? "a1", bottom);
    element.hidden = pieces.length === 0;
    element.style.setProperty("--column", String(Math.floor(x / SQUARE)));
    element.classList.toggle("from-below", y > BOARD / 2);
    /** @param {string} piece */
    const choice = (piece) =>
      button({
        id: `promote:${piece}`,
        label: t(`piece.${piece}`),
        tone: "icon-only",
        picture: () => pieceIcon(piece, color),
        run: () => controls.act(`promote:${piece}`),
      });
    refill(element, [pieces, color], () => pieces.map(choice));
  }
  return { element, render };
}

/**
 * @param {HTMLElement} root Also contains the reserve, whose pieces can be dragged.
 * @param {Controls} controls
 * @param {AbortSignal} signal
 */
export function createBoardArea(root, controls, signal) {
  const element = el("div", { class: "board-area" });
  const board = createBoard(element);
  const grid = createGrid(t("table.board"), (spot) => pressOn(spot)?.tap());
  const promotion = createPromotionChooser(controls);
  const dropTarget = el("div", { class: "drop-target", hidden: true });
  element.append(dropTarget, grid.element, promotion.element);
  /** @type {Scene} */
  let scene;
  let instant = false;

  /** @param {string} spot */
  const pressOn = (spot) =>
    press(spot, scene, controls, (action) => {
      instant = true;
      controls.act(action);
      instant = false;
    });

  /** @param {{x: number, y: number}} place */
  function locate(place) {
    const here = `T${scene.view.position.traitor.at}`;
    const origin = selectedOrigin(scene);
    const steps = targetsOf(choosable(scene), origin).filter(isPoint);
    const spot = spotAt(place, scene.bottom, {
      points: [here, ...steps],
      reach: origin === TRAITOR ? REACH.target : REACH.coin,
    });
    // A piece that is put down on the coin's rim goes to the square underneath.
    const square = spotAt(place, scene.bottom, { points: [], reach: 0 });
    const carrying = origin !== TRAITOR && element.classList.contains("dragging");
    return carrying ? square : spot;
  }

  /** @type {import("../../board/pointer.js").PointerHandlers["hover"]} */
  function hover(dragging, over) {
    const origin = selectedOrigin(scene);
    const lifted = origin === TRAITOR ? `T${scene.view.position.traitor.at}` : origin;
    element.classList.toggle("dragging", dragging);
    for (const piece of board.element.querySelectorAll(".board-piece")) {
      piece.classList.toggle("lifted", dragging && piece.getAttribute("data-at") === lifted);
    }
    dropTarget.hidden = !over || !targetsOf(choosable(scene), origin).includes(over);
    if (!over) return;
    const { x, y } = centreOf(over, scene.bottom);
    dropTarget.style.translate = `${(x / BOARD) * 100}cqw ${(y / BOARD) * 100}cqw`;
  }

  const pointer = watchPointer(root, element, { locate, press: pressOn, hover }, signal);

  /** @param {Scene} next */
  function render(next) {
    const moved = scene && (next.view.version !== scene.view.version || next.past !== scene.past);
    scene = next;
    // A piece that was picked up in advance stays in the hand while the opponent acts.
    if (moved && !scene.choice.origin) pointer.cancel();
    const picture = pictureOf(scene);
    board.draw({ ...picture, instant });
    grid.render({
      orientation: scene.bottom,
      traitor: `T${picture.traitor.at}`,
      points: picture.points.map((point) => `T${point}`),
      selected: picture.marks.selected[0],
      describe: (spot) => describe(spot, picture),
    });
    promotion.render(scene);
    root.classList.toggle("on-board", decidesOnBoard(scene) || scene.premovable.length > 0);
    element.classList.toggle("early", scene.premovable.length > 0);
  }

  /** Focuses the first target of a selected reserve piece, or else the square that had the focus last. */
  function focus() {
    const origin = selectedOrigin(scene);
    grid.focus(origin && isReserve(origin) ? targetsOf(choosable(scene), origin)[0] : undefined);
  }

  return { element, render, focus };
}
