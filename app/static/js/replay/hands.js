/**
 * Shows both hands face up in a replay, where the screen has room for them.
 * @import { Color, View } from "../types.js"
 */

import { gameArt } from "../board/artwork.js";
import { t } from "../i18n.js";
import { playerName } from "../naming.js";
import { cardFace } from "../table/card.js";
import { refill } from "../table/parts.js";
import { el } from "../ui/dom.js";

/**
 * @param {View} view
 * @param {Color} color
 */
function handOf({ position, players, rules }, color) {
  const { hand = [], hand_size } = position[color];
  const places = Array.from({ length: Math.max(rules.max_hand, hand_size) }, (_, place) => {
    if (place < hand.length) return el("li", {}, cardFace(hand[place]));
    if (place >= hand_size) return el("li", { class: "empty", "aria-hidden": "true" });
    return el("li", {}, gameArt("card-back"), el("span", { class: "visually-hidden" }, t("replay.unseen")));
  });
  const name = t("replay.hand", { name: playerName(players, color) });
  return [el("p", {}, name), el("ul", { "aria-label": name, "data-hand": color }, ...places)];
}

export function createHands() {
  const element = el("div", { class: "replay-hands" });

  /** @param {View} view */
  function show(view) {
    const { white, black } = view.position;
    /** @type {Color[]} */
    const order = view.you === "black" ? ["white", "black"] : ["black", "white"];
    const content = [white, black].map(({ hand, hand_size }) => [hand, hand_size]);
    refill(element, content, () =>
      white.hand && black.hand ? order.flatMap((color) => handOf(view, color)) : [],
    );
  }

  return { element, show };
}
