/**
 * Draws the third step's panels: what the die can do, and the player's own cards.
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { gameArt } from "../../board/artwork.js";
import { t } from "../../i18n.js";
import { openDialog } from "../../ui/dialog.js";
import { el, icon } from "../../ui/dom.js";
import { cardFace, cardText } from "../card.js";
import { previewText } from "../feedback/wording.js";
import { fitText } from "../fit.js";
import { refill, screenReaderText } from "../parts.js";
import { selectedCard } from "../state/notation.js";

const FACES = [1, 2, 3, 4, 5, 6];

const faceList = () =>
  el(
    "ol",
    { class: "faces" },
    ...FACES.map((face) =>
      el(
        "li",
        { "data-face": face },
        gameArt(`die-${face}`),
        el("p", {}, el("b", {}, t(`die.${face}.name`)), " ", el("span", {}, t(`die.${face}.effect`))),
      ),
    ),
  );

export function createDiePanel() {
  const explain = el(
    "button",
    {
      type: "button",
      class: "explain",
      "data-action": "faces",
      "aria-label": t("table.die_faces"),
      onclick: () => openDialog({ title: t("table.die_faces"), content: [faceList()] }),
    },
    icon("help"),
  );
  const element = el("section", { class: "dice" });

  /** @param {Scene} scene */
  function render({ view, legal, rescues }) {
    refill(element, view.options, () => [el("h2", {}, t("table.die_faces")), faceList(), explain]);
    fitText(element);
    element.classList.toggle("open", legal.includes("roll"));
    const saving = view.rated ? [] : (rescues?.faces ?? []);
    for (const face of FACES)
      element.querySelector(`[data-face="${face}"]`)?.classList.toggle("rescuing", saving.includes(face));
  }

  return { element, render };
}

/** @param {Scene} scene */
const choosesCard = ({ view, legal, shortcuts }) =>
  shortcuts.length > 0 || (legal.length > 0 && (view.decision === "gamble" || view.decision === "discard"));

/** @type {(card: number, scene: Scene) => boolean} */
const isUsable = (card, { legal, shortcuts }) =>
  [...legal, ...shortcuts].some((action) => action === `play:${card}` || action === `discard:${card}`);

/**
 * Selects a card of the player's own, or explains it if it cannot be used now.
 * @param {number} card
 * @param {Scene} scene
 * @param {Controls} controls
 */
export function pickCard(card, scene, controls) {
  if (scene.legal.join() === `discard:${card}`) controls.act(`discard:${card}`);
  else if (isUsable(card, scene)) controls.choose({ card });
  else if (scene.view.result) controls.say(cardText(card));
  else
    controls.say(
      `${cardText(card)} ${choosesCard(scene) ? t("reason.card_not_drawn") : t("table.card_later")}`,
    );
}

/** @param {Controls} controls */
export function createHandPanel(controls) {
  const cards = el("div", { class: "cards" });
  const element = el("section", { class: "hand" }, el("h2", {}, t("table.your_cards")), cards);
  /** @type {Scene} */
  let latest;

  /** @param {Scene} scene */
  function render(scene) {
    latest = scene;
    const { view, legal, shortcuts, covered } = scene;
    const hand = (view.you && view.position[view.you].hand) ?? [];
    const choosing = choosesCard(scene);
    const previews = choosing ? view.hints?.cards : undefined;

    /** @param {number} card */
    function holder(card) {
      const preview = previews?.[card];
      return el(
        "button",
        {
          type: "button",
          class: "card",
          "data-card": card,
          "aria-disabled": !isUsable(card, scene) && "true",
          onclick: () => pickCard(card, latest, controls),
        },
        cardFace(card),
        preview?.idle
          ? el("span", { class: "badge warning" }, t("table.card_idle"))
          : screenReaderText(previewText(preview)),
      );
    }

    element.hidden = !view.you;
    element.classList.toggle("open", choosing);
    const empty = el("p", { class: "muted" }, covered ? t("table.cards_covered") : t("table.no_cards"));
    refill(cards, [hand, covered, previews, choosing && [legal, shortcuts]], () =>
      hand.length > 0 ? hand.map(holder) : [empty],
    );
    const picked = hand.indexOf(selectedCard(scene) ?? 0);
    cards.querySelectorAll(".card").forEach((card, index) => {
      card.setAttribute("aria-pressed", String(index === picked));
    });
  }

  return { element, render };
}
