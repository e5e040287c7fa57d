import { gameArt } from "../board/artwork.js";
import { t } from "../i18n.js";
import { el } from "../ui/dom.js";

/**
 * Draws a card face up. It shows as much as its size allows, but a screen reader hears all of it.
 * @param {number} card
 */
export const cardFace = (card) =>
  el(
    "span",
    { class: "card-face" },
    el(
      "span",
      { class: "card-print" },
      gameArt(`card-${card}`),
      el("b", { class: "card-number numeric" }, card),
      " ",
      el("b", { class: "card-name" }, t(`card.${card}.name`)),
      " ",
      el("span", { class: "card-effect" }, t(`card.${card}.effect`)),
    ),
  );

/**
 * Draws a card's picture and number, or its back if no card is given.
 * @param {number} [card]
 */
export const smallCard = (card) =>
  el(
    "span",
    { class: card ? "small-card face-up numeric" : "small-card", "aria-hidden": "true" },
    card && el("b", {}, card),
    gameArt(card ? `card-${card}` : "card-back"),
  );

/** @param {number} card */
export const cardText = (card) => `${t(`card.${card}.name`)}: ${t(`card.${card}.effect`)}`;
