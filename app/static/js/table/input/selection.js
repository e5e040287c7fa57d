/**
 * Decides what a press on the board or in the reserve means. Click, drag and key share one selection.
 * @import { Grab } from "../../board/pointer.js"
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { coinIcon, colorOf, pieceIcon } from "../../board/artwork.js";
import { isPoint } from "../../board/geometry.js";
import { t } from "../../i18n.js";
import { shortName } from "../../naming.js";
import { decisionHelp } from "../feedback/wording.js";
import {
  actionBetween,
  choosable,
  isReserve,
  originsOf,
  selectedOrigin,
  TRAITOR,
  targetsOf,
} from "../state/notation.js";

const BOARD_DECISIONS = ["move", "extra_move", "drop", "knight_move", "pawn_move", "shift", "withdraw"];

/** @param {Scene} scene */
export const decidesOnBoard = ({ view, legal, pending }) =>
  legal.length > 0 && !pending && BOARD_DECISIONS.includes(view.decision ?? "");

/** @param {Scene} scene */
function aboutTraitor({ view }) {
  const { owner, value } = view.position.traitor;
  return t("table.traitor.about", { name: shortName(view, owner), value });
}

/**
 * Explains why the board takes no input now.
 * @param {Scene} scene
 */
function whyIdle({ view, legal, covered, past, pending }) {
  if (past || pending || !view.you || !view.actor) return undefined;
  if (covered) return t("table.hand_over.help");
  if (legal.length === 0) return t("table.not_yours", { name: shortName(view, view.actor) });
  return t("table.not_on_board", { task: decisionHelp(view) });
}

/**
 * @param {string} origin
 * @param {Scene} scene
 */
function pictureOf(origin, { view }) {
  if (origin === TRAITOR) return coinIcon(view.position.traitor);
  if (isReserve(origin)) return pieceIcon(origin[0], view.you ?? "white");
  return pieceIcon(view.position.board[origin], colorOf(view.position.board[origin]));
}

/**
 * @param {string} spot Names a square, a point, or a piece of the reserve.
 * @param {Scene} scene
 * @param {Controls} controls
 * @param {(action: string) => void} drop Sends an action whose piece has been dragged to its place.
 * @returns {Grab | undefined}
 */
export function press(spot, scene, controls, drop) {
  const { view, legal } = scene;
  const onTraitor = spot === `T${view.position.traitor.at}`;
  const origin = onTraitor ? TRAITOR : spot;
  const letter = view.position.board[spot];
  const own = isReserve(spot) || (letter && colorOf(letter) === view.you);

  if (scene.triable && (letter || own || onTraitor)) {
    return {
      picture: pictureOf(origin, scene),
      tap: () => controls.tryOut(origin),
      drop: (target) =>
        controls.tryOut(
          origin,
          target && target !== spot && !onTraitor && !isPoint(target) ? origin + target : undefined,
        ),
    };
  }

  const early = scene.premovable.length > 0;
  if (early) controls.cancelPremove();
  else if (!decidesOnBoard(scene)) {
    const why = onTraitor ? aboutTraitor(scene) : own && whyIdle(scene);
    return why ? void controls.say(why) : undefined;
  }

  const selected = selectedOrigin(scene);
  const movable = originsOf(choosable(scene)).includes(origin);
  if (selected && targetsOf(choosable(scene), selected).includes(spot))
    return void controls.act(actionBetween(selected, spot));
  if (onTraitor && !movable && view.position.traitor.owner !== view.you)
    return void controls.say(aboutTraitor(scene));
  if (early && !movable) return void controls.choose({});
  if (view.decision === "withdraw" && !movable) {
    return letter ? void controls.say(own ? t("reason.last_king") : t("decision.withdraw.help")) : undefined;
  }
  if (!movable && !own && !onTraitor) {
    // The move is illegal. It is sent so that the server gives the reason.
    if (scene.choice.origin && view.decision !== "withdraw")
      controls.act(actionBetween(scene.choice.origin, spot));
    else if (letter) controls.say(t("reason.not_your_piece", { square: spot }));
    return undefined;
  }

  const again = scene.choice.origin === origin;
  const withdrawal = `withdraw:${origin}`;
  controls.choose({ origin });
  if (!movable) controls.say(`${t("table.stuck")} ${decisionHelp(view)}`);
  return {
    picture: pictureOf(origin, scene),
    tap() {
      if (again && legal.includes(withdrawal)) controls.act(withdrawal);
      else if (again) controls.choose({});
    },
    drop(target) {
      if (legal.includes(withdrawal)) return target ? undefined : controls.act(withdrawal);
      if (!target || target === spot || (isPoint(target) && !onTraitor)) return;
      drop(actionBetween(origin, target));
    },
  };
}
