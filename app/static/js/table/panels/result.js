/**
 * Shows how a game has ended, and the ways to go on.
 * @import { View } from "../../types.js"
 * @import { Button } from "../parts.js"
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { pieceIcon } from "../../board/artwork.js";
import { t } from "../../i18n.js";
import { resultWords } from "../../naming.js";
import { openStartSheet } from "../../start/sheet.js";
import { startGame } from "../../start/starting.js";
import { lastTerms, termsOf } from "../../start/terms.js";
import { isLent, otherColor } from "../../storage/seats.js";
import { el } from "../../ui/dom.js";
import { isReader } from "../feedback/wording.js";
import { refill } from "../parts.js";
import { COLORS } from "../state/scene.js";
import { fixtureButton, guardMs, nextGameButton, rematchButton } from "./endings.js";
import { ratingPlace } from "./seat-bar.js";

const TOP_LEVEL = 4;

/**
 * Says how the game went for the viewer. Whoever has not lost it sees the winner's side.
 * @param {View} view
 */
export function outcomeOf(view) {
  const winner = view.result?.winner;
  return !winner ? "draw" : isReader(view, otherColor(winner)) ? "loss" : "win";
}

/** @param {View} view */
export function resultHeadline(view) {
  if (!view.result) return "";
  return isReader(view, view.result.winner) ? t("table.you_win") : resultWords(view.result, view).outcome;
}

/**
 * Draws the winner's king in its glory, the loser's on its side, or both side by side.
 * @param {View} view
 */
export function emblemOf(view) {
  const [outcome, winner] = [outcomeOf(view), view.result?.winner];
  const kings = !winner ? COLORS : [outcome === "win" ? winner : otherColor(winner)];
  return el(
    "span",
    { class: "emblem", "data-outcome": outcome },
    ...kings.map((color) => pieceIcon("K", color)),
  );
}

/** Creates the parts that turn the prompt into the result's card. */
export function createResult() {
  const emblem = el("div", { class: "result-emblem" });
  const rating = el("p", { class: "result-rating" });

  /**
   * @param {Scene} scene
   * @param {boolean} shown
   */
  function render({ view }, shown) {
    refill(emblem, shown && [view.result, view.you], () => [shown && emblemOf(view)]);
    const rated = shown && view.rated && !view.voided && view.result?.reason !== "aborted" && view.you;
    refill(rating, rated, () => (rated ? [t("rating.yours"), ratingPlace(view, rated)] : []));
  }

  return { emblem, rating, render };
}

/**
 * Offers the computer's next level to a player who has beaten one from the usual start.
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
function nextLevelButton({ present, live }, controls) {
  const { you, players, result, start, fixture } = present;
  const level = you && result?.winner === you ? players[otherColor(you)]?.computer : undefined;
  if (!level || level >= TOP_LEVEL || start || fixture || isLent(live?.seat?.token)) return [];
  const terms = { color: lastTerms().color, ...termsOf(present) };
  const run = () => controls.attempt(() => startGame(String(level + 1), terms));
  return [{ id: "next-level", label: t("table.next_level", { level: level + 1 }), run }];
}

/**
 * Returns the ways to go on. The likeliest comes last, where the usual next action always is.
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
export function resultButtons(scene, controls) {
  const { openReplay } = controls;
  if (!scene.live || !openReplay) return [];
  const another = {
    id: "new-game",
    label: t("table.new_game"),
    run() {
      const view = controls.present();
      const { you, players } = view;
      const rival = you && !isLent(scene.live?.seat?.token) ? players[otherColor(you)] : undefined;
      return controls.attempt(() => openStartSheet({ terms: you && termsOf(view), rival }));
    },
  };
  const onwards = [...nextLevelButton(scene, controls), ...fixtureButton(scene)];
  const ways = [
    ...(onwards.length > 0 ? [] : [another]),
    { id: "replay", label: t("table.review"), run: () => controls.attempt(openReplay) },
    ...nextGameButton(scene),
    ...rematchButton(scene, controls),
    ...onwards,
  ];
  return ways.map((way, index) => ({ ...way, guardMs, tone: index === ways.length - 1 ? "primary" : "" }));
}
