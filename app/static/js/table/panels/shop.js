/** @import { Controls, Scene } from "../state/scene.js" */

import { coinIcon, pieceIcon } from "../../board/artwork.js";
import { t } from "../../i18n.js";
import { el } from "../../ui/dom.js";
import { refusalText } from "../feedback/wording.js";
import { amount, refill, screenReaderText } from "../parts.js";
import { PIECES } from "../state/scene.js";

/**
 * Shortens a refusal to the two or three words that fit on a tile.
 * @param {import("../../types.js").Refusal} refusal
 */
function briefly({ reason, params }) {
  if (reason === "too_expensive")
    return t("table.shop.short", { count: Number(params?.price) - Number(params?.money) });
  return reason === "supply_empty" ? t("table.shop.sold_out") : t("table.shop.yours");
}

/** @param {Controls} controls */
export function createShop(controls) {
  const tiles = el("div", { class: "tiles" });
  const element = el("section", { class: "shop" }, el("h2", {}, t("table.shop")), tiles);

  /** @param {Scene} scene */
  function render({ view, legal, bottom }) {
    const color = view.you ?? view.actor ?? bottom;
    const { traitor } = view.position;
    const supply = view.supply?.[color];
    const open = view.decision === "trade" && legal.length > 0;
    const blocked = open ? view.hints?.blocked : undefined;

    /**
     * @param {string} action
     * @param {{picture: Element, name: string, price: number, left?: number}} item
     */
    function tile(action, { picture, name, price, left }) {
      const refusal = blocked?.[action];
      const why = refusal ? `${name}: ${refusalText(refusal)}` : t("table.shop.closed");
      return el(
        "button",
        {
          type: "button",
          class: action === "flip" ? "tile flip" : "tile",
          "data-action": action,
          "aria-disabled": !legal.includes(action) && "true",
          onclick: () => (legal.includes(action) ? controls.act(action) : controls.say(why)),
        },
        picture,
        el("b", { class: "tile-name" }, name),
        screenReaderText(` ${t("table.shop.price")} `),
        amount(price),
        " ",
        el(
          "small",
          { class: refusal && briefly(refusal) ? "tile-supply with-reason" : "tile-supply" },
          left !== undefined && refusal?.reason !== "supply_empty" && t("table.shop.left", { left }),
        ),
        " ",
        el("small", { class: "tile-why" }, refusal && briefly(refusal)),
      );
    }

    element.classList.toggle("open", open);
    refill(tiles, [color, traitor, supply, blocked, open && legal], () => [
      ...PIECES.map((piece) =>
        tile(`buy:${piece}`, {
          picture: pieceIcon(piece, color),
          name: t(`piece.${piece}`),
          price: view.rules.prices[piece],
          left: supply && (supply[piece] ?? 0),
        }),
      ),
      tile("flip", { picture: coinIcon(traitor), name: t("table.shop.flip"), price: traitor.value }),
    ]);
  }

  return { element, render };
}
