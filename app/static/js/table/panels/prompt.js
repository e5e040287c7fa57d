/**
 * Says who must do what next, with a headline, a line of help and at most four buttons.
 * @import { Button } from "../parts.js"
 * @import { Controls, Scene } from "../state/scene.js"
 * @typedef {{headline: string, help: string, warning?: boolean, buttons: Button[]}} Prompt
 */

import { either, has, t } from "../../i18n.js";
import { resultWords, shortName } from "../../naming.js";
import { askForLink } from "../../site/open-link.js";
import { otherColor } from "../../storage/seats.js";
import { answersText, attackText } from "../feedback/danger.js";
import { cardName, decisionHelp, eventText, previewText } from "../feedback/wording.js";
import { previousMove } from "../state/history.js";
import { selectedCard, selectedOrigin, TRAITOR } from "../state/notation.js";
import { threatsIn } from "../state/threats.js";
import { answerButtons, showAgainButton } from "./answers.js";
import { absencePrompt, forfeitWarning, idleWarning, nextGameButton } from "./endings.js";
import { resultButtons, resultHeadline } from "./result.js";

const DISCARD_FACE = 5;
/** This delay outlasts any double tap, but is shorter than passing a device. */
const HAND_OVER_MS = 1500;

/**
 * Names the card or die face that has led to this decision.
 * @param {Scene} scene
 */
function cause({ view: { effect } }) {
  if (effect?.die) return `${t("table.cause.die", { face: effect.die })} `;
  return effect?.card ? `${t("table.cause.card", { title: cardName(effect.card) })} ` : "";
}

/**
 * Tells whether a live game is in its first two turns. A puzzle counts from 1 too, but is no opening.
 * @param {Scene} scene
 */
const isOpening = ({ view, live }) => Boolean(live) && view.turn_number < 3 && !view.start;

/** @param {{card?: number, die?: number}} effect */
const effectText = ({ card, die }) => (die ? t(`die.${die}.effect`) : card ? t(`card.${card}.effect`) : "");

/** @param {Scene} scene */
function flipWarning({ view }) {
  const { owner, value } = view.position.traitor;
  return t("table.king.flip", { name: shortName(view, otherColor(owner)), value });
}

/**
 * Offers a spectator the way back to their seat, in case their browser has forgotten who they are.
 * @param {Scene} scene
 * @returns {Button[]}
 */
function ownGameButton({ view, live }) {
  const run = () => askForLink({ title: t("table.own_game"), text: t("table.own_game.help") });
  return live && !view.you ? [{ id: "own-game", label: t("table.own_game"), tone: "quiet", run }] : [];
}

/**
 * Returns the prompt that asks the player to confirm a half-made choice, if there is one.
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Partial<Prompt> | undefined}
 */
function confirmation(scene, controls) {
  const { view, legal, choice } = scene;
  /** @type {(id: string, label: string, tone?: string) => Button} */
  const confirm = (id, label, tone = "primary usual") => ({ id, label, tone, run: () => controls.act(id) });
  const back = { id: "back", label: t("table.back"), run: () => controls.choose({}) };
  const retreat = { ...back, tone: "primary usual" };
  const card = selectedCard(scene);
  const origin = selectedOrigin(scene);

  const skipsRescue = choice.skipping && view.step === "gamble" && threatsIn(scene).lastKingOpen;
  const risking = skipsRescue ? "pass" : choice.risking;
  if (risking) {
    const faces = risking === "roll" ? scene.rescues?.faces : undefined;
    return {
      headline: t("table.risk"),
      help: faces?.length ? t("table.risk.faces", { faces: either(faces) }) : t("table.risk.help"),
      warning: true,
      buttons: [
        { ...confirm(risking, t(`table.risk.${risking}`), "danger"), id: "anyway" },
        view.hints?.undo && !view.effect ? confirm("rewind", t("table.risk.rewind")) : retreat,
      ],
    };
  }
  if (choice.skipping) {
    const step = legal.includes("save") ? "trade" : "gamble";
    return {
      headline: t(`table.skipping.${step}`),
      help: t(`table.skipping.${step}.help`, view.rules),
      warning: true,
      buttons: [confirm("pass", t("table.skip_anyway"), "danger"), retreat],
    };
  }
  if (card && view.decision === "discard") {
    const discard = confirm(`discard:${card}`, t("table.discard", { title: cardName(card) }));
    // A single card is preselected, so the help line keeps saying why it must go.
    if (!choice.card) return { buttons: [discard] };
    return { help: `${cardName(card)}: ${t(`card.${card}.effect`)}`, buttons: [discard] };
  }
  if (card) {
    const preview = view.hints?.cards?.[card];
    const play = `play:${card}`;
    const label = legal.includes("save") ? t("table.save_and_play") : t("table.play");
    const danger =
      threatsIn(scene).ownKing && !scene.rescues?.actions.includes(play) ? attackText(scene) : "";
    return {
      headline: [cardName(card), previewText(preview)].filter(Boolean).join(": "),
      help: `${t(`card.${card}.effect`)} ${danger}`.trim(),
      warning: preview?.idle,
      buttons: [
        back,
        preview?.idle ? confirm(play, t("table.play_anyway"), "danger usual") : confirm(play, label),
      ],
    };
  }
  if (!legal.includes(`withdraw:${origin}`)) return undefined;
  return { buttons: [confirm(`withdraw:${origin}`, t("table.withdraw", { square: String(origin) }))] };
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Prompt}
 */
function ownPrompt(scene, controls) {
  const { view, legal } = scene;
  const decision = view.decision === "trade" && !legal.includes("save") ? "trade_on" : view.decision;
  const left = view.effect?.left;
  const missed = scene.premoved?.played && previousMove(scene.events);
  const lost = legal.includes("save") && view.hints?.save_loses;

  const { ownKing, ownKingAfterFlip } = threatsIn(scene);
  const buttons = answerButtons(scene, controls);
  if (scene.instruction)
    return { headline: scene.instruction, help: "", buttons, ...confirmation(scene, controls) };

  const headline = t(`decision.${decision}`) + (left ? ` ${t("table.parts_left", { left })}` : "");
  const prompt = {
    headline,
    help: cause(scene) + decisionHelp(view, decision),
    warning: false,
    buttons,
  };
  if (ownKing && view.position.turn === view.you)
    prompt.help = `${attackText(scene)} ${answersText(scene)}`.trim();
  else if (lost)
    Object.assign(prompt, { help: t("table.save_loses", { ...view.rules, lost }), warning: true });
  else if (ownKingAfterFlip && !view.effect)
    Object.assign(prompt, { help: flipWarning(scene), warning: true });
  else if (decision === "discard" && view.effect?.die === DISCARD_FACE)
    prompt.help = t("table.discard.forced");
  else if (decision === "move" && selectedOrigin(scene) === TRAITOR) prompt.help = t("table.traitor.move");
  else if (decision === "trade" && missed) prompt.help = `${eventText(missed, view)}.`;
  else if (decision === "move" && isOpening(scene)) prompt.help = t("table.first_move");
  else if (decision === "move" && view.dead_draw && !view.draw_offer) prompt.help = t("table.dead_draw.help");
  if (decision === "move" && scene.premoved?.played === false)
    Object.assign(prompt, {
      help: `${t("table.premove.dropped")} ${ownKing ? prompt.help : ""}`.trim(),
      warning: true,
    });
  const hurry = forfeitWarning(scene);
  if (hurry && decision === "move") prompt.help = `${hurry} ${prompt.help}`;
  if (scene.hint) Object.assign(prompt, { help: scene.hint, warning: false });
  return { ...prompt, ...idleWarning(scene), ...confirmation(scene, controls) };
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Prompt}
 */
export function promptFor(scene, controls) {
  const { view, past } = scene;
  if (view.result) {
    const { why } = resultWords(view.result, view);
    return {
      headline: resultHeadline(view),
      help: scene.tooLate
        ? `${why}. ${t(view.result.reason === "timeout" ? "table.too_late.timeout" : "table.too_late")}`
        : why,
      buttons: past ? [] : resultButtons(scene, controls),
    };
  }
  if (scene.legal.length > 0) return ownPrompt(scene, controls);

  const name = shortName(view, view.actor ?? view.position.turn);
  if (scene.covered && !past) {
    const uncover = {
      id: "uncover",
      label: t("table.uncover", { name }),
      tone: "primary usual",
      guardMs: HAND_OVER_MS,
      run: controls.uncover,
    };
    return { headline: t("table.hand_over", { name }), help: t("table.hand_over.help"), buttons: [uncover] };
  }
  const key = `decision.${view.decision}.theirs`;
  const headline = has(key) ? t(key, { name }) : t("table.deciding", { name });
  if (past)
    return { headline, help: cause(scene) + t("table.past", { turn: view.turn_number ?? 1 }), buttons: [] };
  if (view.computer_waits) {
    const why = view.computer_waits;
    const help = t(`table.computer.${why}.help`, { percent: scene.compiled ?? 0 });
    return { headline: t(`table.computer.${why}`), help, buttons: [] };
  }
  const offered = view.you && view.draw_offer === view.you;
  const pastime = scene.premovable.length > 0 ? t("table.premove.offer") : t("table.meanwhile");
  const waiting = offered ? t("table.draw_stands", { name }) : pastime;
  const meanwhile = !scene.live ? "" : view.you ? waiting : t("table.watching");
  return {
    headline,
    help: cause(scene) + (view.effect ? effectText(view.effect) : meanwhile),
    buttons: [...showAgainButton(scene, controls), ...nextGameButton(scene), ...ownGameButton(scene)],
    ...absencePrompt(scene, controls),
    ...(scene.premove && {
      help: threatsIn(scene).ownKing
        ? `${attackText(scene)} ${t("table.premove.attacked")}`
        : t("table.premove.set"),
    }),
  };
}
