/**
 * Shows a spectator both players at a glance.
 * @import { Color, View } from "../../types.js"
 * @import { Scene } from "../state/scene.js"
 */

import { coinIcon } from "../../board/artwork.js";
import { t } from "../../i18n.js";
import { playerName } from "../../naming.js";
import { otherColor } from "../../storage/seats.js";
import { el } from "../../ui/dom.js";
import { amount, refill } from "../parts.js";
import { pieceRow } from "./seat-bar.js";

/**
 * @param {View} view
 * @param {Color} color
 */
function summary({ position, players, actor }, color) {
  const { money, reserve, hand_size } = position[color];
  const opponent = otherColor(color);
  /** @type {[string, Node | string | number | undefined][]} */
  const rows = [
    [t("table.money"), amount(money)],
    [t("table.cards"), hand_size],
    [t("table.reserve"), pieceRow(reserve, color, t("table.reserve"))],
    [t("table.captured"), pieceRow(position[opponent].captured, opponent, t("table.captured"))],
  ];
  return el(
    "div",
    { class: actor === color ? "player acting" : "player" },
    el(
      "h2",
      {},
      el("i", { class: `side ${color}` }),
      el("bdi", {}, playerName(players, color)),
      position.traitor.owner === color && coinIcon(position.traitor),
    ),
    el("dl", {}, ...rows.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value ?? "–")])),
  );
}

export function createPlayersPanel() {
  const element = el("section", { class: "both-players" });
  /** @param {Scene} scene */
  const render = ({ view, bottom }) =>
    refill(element, view.you ?? [view.position, view.players, view.actor, bottom], () =>
      view.you ? [] : [summary(view, otherColor(bottom)), summary(view, bottom)],
    );
  return { element, render };
}
