/**
 * What a player can look up during a game. Loaded on first use.
 * @import { View } from "../../types.js"
 */

import { openDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { cardFace } from "../card.js";

/** @param {Node[]} items */
const spread = (items) => el("ul", { class: "card-spread", tabindex: 0 }, ...items);

/**
 * @param {string} title
 * @param {number[]} hand
 */
export function showHand(title, hand) {
  openDialog({ title, content: [spread(hand.map((card) => el("li", {}, cardFace(card))))] });
}

/** @param {View} view */
export function showDiscards({ position: { discards, deck_size }, rules }) {
  /** @param {number} card */
  const entry = (card) => {
    const gone = discards.filter((discard) => discard === card).length;
    return el(
      "li",
      {},
      cardFace(card),
      el(
        "span",
        { class: gone ? "badge warning" : "badge" },
        t("table.discarded", { gone, copies: rules.deck[card] }),
      ),
    );
  };
  openDialog({
    title: t("table.all_cards"),
    className: "wide-dialog",
    content: [
      el("p", {}, t("table.piles", { deck: deck_size, discards: discards.length })),
      spread(Object.keys(rules.deck).map(Number).map(entry)),
    ],
  });
}
