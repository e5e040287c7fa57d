/**
 * Shows which cards are discarded and which the viewer has not seen. The table loads it on first use.
 * @import { View } from "../../types.js"
 */

import { t } from "../../i18n.js";
import { el } from "../../ui/dom.js";
import { cardFace, smallCard } from "../card.js";

/** @param {View} view */
export function discardsOf({ position, rules, you }) {
  const hand = (you && position[you].hand) ?? [];
  const cards = Object.keys(rules.deck).map((name) => {
    const card = Number(name);
    const [gone, held] = [position.discards, hand].map((pile) => pile.filter((each) => each === card).length);
    return { card, gone, unseen: rules.deck[card] - gone - held };
  });
  /** @type {(kind: "gone" | "unseen", caption: string) => Node[]} */
  const row = (kind, caption) => [
    el("p", {}, caption),
    ...cards.map((each) => el("b", { class: each[kind] ? kind : `${kind} none` }, each[kind])),
  ];
  const unseen = cards.reduce((sum, each) => sum + each.unseen, 0);
  return [
    // The counts are hidden from screen readers, which get them from the list below.
    el(
      "div",
      { class: "card-counts numeric", "aria-hidden": "true" },
      ...cards.map(({ card }) => smallCard(card)),
      ...row("unseen", t("table.unseen", { unseen, deck: position.deck_size })),
      ...row("gone", t("table.discards", { discards: position.discards.length })),
    ),
    el(
      "ul",
      { class: "card-spread" },
      ...cards.map((each) => el("li", {}, cardFace(each.card), el("small", {}, t("table.card_count", each)))),
    ),
  ];
}
