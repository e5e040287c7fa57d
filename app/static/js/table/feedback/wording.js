/**
 * Events and refusals as sentences.
 * @import { CardPreview, GameEvent, Refusal, View } from "../../types.js"
 */

import { errorText, has, language, t } from "../../i18n.js";
import { resultWords, shortName } from "../../naming.js";

/** @param {number} card */
export const cardName = (card) => t(`card.${card}.name`);

/** @param {string} piece */
const aPiece = (piece) => t(`event.piece.${piece}`);

/** @param {unknown} error */
export function refusalText(error) {
  /** @type {Refusal} */
  const { text, reason, params = {} } = Object(error);
  if (text) return text;
  if (!reason || !has(`reason.${reason}`)) return errorText(error);
  const ranks = [params.ranks ?? []].flat().map(String);
  return t(`reason.${reason}`, {
    .../** @type {Record<string, string | number>} */ (params),
    piece: params.piece ? t(`piece.${params.piece}`) : "",
    ranks: new Intl.ListFormat(language, { type: "disjunction" }).format(ranks),
  });
}

/**
 * What the decision asks for. A house rule may give it other words for one card.
 * @param {View} view
 */
export function decisionHelp(view, decision = view.decision) {
  const forCard = `decision.${decision}.card_${view.effect?.card}`;
  return t(has(forCard) ? forCard : `decision.${decision}.help`, view.rules);
}

/** @param {CardPreview | undefined} preview */
export function previewText(preview) {
  if (preview?.idle) return t("table.preview.idle");
  if (preview?.opponent_money)
    return t("table.preview.overflow", { money: preview.money ?? 0, loss: -preview.opponent_money });
  if (preview?.money) return t("table.preview.money", { money: preview.money });
  if (preview?.traitor) return t("table.preview.traitor", { value: preview.traitor });
  const key = `table.preview.${preview?.decision}`;
  return has(key) ? t(key) : "";
}

/**
 * Which of an event type's sentences fits.
 * @param {GameEvent} event
 */
function variantOf({ type, captured, card, change, count, decision, owner, seat }) {
  if (type === "move" && captured) return "capture";
  if (type === "promote" && owner) return "promote_theirs";
  if (type === "time_added" && seat) return "time_added_to";
  if (type === "draw" && card) return "draw_seen";
  if (type === "money" && change < 0) return "money_lost";
  if (type === "take" && count > 1) return "take_pawns";
  if (type === "pass" && ["move", "trade", "gamble"].includes(decision)) return `pass_${decision}`;
  return type;
}

/**
 * Undefined for an event that the log does not tell.
 * @param {GameEvent} event
 * @param {View} view
 */
export function eventText(event, view) {
  const { type, by, piece, captured, card, face } = event;
  if (type === "end") {
    const { outcome, why } = resultWords(
      { winner: event.winner, reason: event.reason, note: event.note },
      view,
    );
    return `${outcome} · ${why}`;
  }
  const key = `event.${variantOf(event)}`;
  if (!has(key)) return undefined;
  const who = by ?? event.seat;
  return t(key, {
    ...event,
    name: who ? shortName(view, who) : "",
    piece: piece ? aPiece(piece) : "",
    captured: captured ? aPiece(captured) : "",
    change: Math.abs(event.change ?? 0),
    effect: card ? t(`card.${card}.effect`) : "",
    title: card ? cardName(card) : face ? t(`die.${face}.name`) : "",
  });
}
