/**
 * Provides the buttons that answer a decision. The usual next action always comes last, at the right.
 * @import { Button } from "../parts.js"
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { gameArt, pieceIcon } from "../../board/artwork.js";
import { t } from "../../i18n.js";
import { threatsIn } from "../state/threats.js";

/**
 * Returns the buttons that answer the decision with one press.
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
function answering({ view, legal, shortcuts }, controls) {
  const saves = legal.includes("save");
  const rolls = [...legal, ...shortcuts].includes("roll");
  /** @type {(id: string, label: string, look?: Partial<Button>) => Button} */
  const answer = (id, label, look) => ({ id, label, run: () => controls.act(id), ...look });
  const gain = view.rules.saving - (view.hints?.save_loses ?? 0);
  const picture = () => gameArt("money");
  const full = { blocked: true, run: () => controls.say(t("reason.hand_full")) };
  const draws = [...legal, ...shortcuts].includes("draw");
  return [
    ...["N", "B", "P"]
      .filter((piece) => legal.includes(`take:${piece}`))
      .map((piece) =>
        answer(`take:${piece}`, piece === "P" ? t("table.pawns") : t(`piece.${piece}`), {
          picture: () => pieceIcon(piece, view.actor ?? "white"),
        }),
      ),
    saves && answer("save", t("table.save", { gain }), { tone: rolls ? "money" : "money usual", picture }),
    !saves && rolls && answer("draw", t("table.draw"), draws ? {} : full),
    !rolls && draws && answer("draw", t("table.draw"), { tone: "primary usual", icon: "cards" }),
    rolls &&
      answer("roll", saves ? t("table.save_and_roll") : t("table.roll"), {
        tone: "primary usual",
        icon: "die",
      }),
  ].filter((spec) => spec !== false);
}

/**
 * Returns the pass button. Giving up the saving, the roll or the king is rarely meant, so it takes a second press.
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
function passing(scene, controls) {
  const { view, legal, shortcuts } = scene;
  if (!legal.includes("pass")) return [];
  const run = () => controls.act("pass");
  const losesKing = view.step === "gamble" && threatsIn(scene).lastKingOpen;
  if (legal.includes("save") || legal.includes("roll") || losesKing)
    return [
      { id: "skip", label: t("table.skip"), tone: "quiet", run: () => controls.choose({ skipping: true }) },
    ];
  if (view.decision !== "trade") return [{ id: "pass", label: t("table.skip"), tone: "quiet", run }];
  return shortcuts.length > 0
    ? [{ id: "pass", label: t("table.done"), tone: "quiet", run }]
    : [{ id: "pass", label: t("table.done_buying"), tone: "primary usual", run }];
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
export function showAgainButton({ events }, { showAgain, attempt }) {
  if (!showAgain || events.filter(({ type }) => type === "turn").length < 2) return [];
  const run = () => attempt(showAgain);
  return [{ id: "show-again", label: t("table.show_again"), icon: "play", tone: "quiet", run }];
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
export function answerButtons(scene, controls) {
  const { hints, decision } = scene.view;
  const undo = {
    id: "undo",
    label: t("table.undo"),
    tone: "icon-only",
    icon: "undo",
    run: () => controls.act("undo"),
  };
  return [
    ...(hints?.undo ? [undo] : []),
    ...(decision === "move" ? showAgainButton(scene, controls) : []),
    ...passing(scene, controls),
    ...answering(scene, controls),
  ];
}
