/**
 * Puts events, decisions and refusals into sentences.
 * @import { CardPreview, GameEvent, Refusal, View } from "../../types.js"
 */

import { either, errorText, has, t } from "../../i18n.js";
import { resultWords, shortName } from "../../naming.js";
import { seatFor } from "../../storage/seats.js";

/** @param {number} card */
export const cardName = (card) => t(`card.${card}.name`);

/**
 * Says whether the reader plays this colour. Nobody is "you" for two at one device, or for one who plays
 * both sides.
 * @param {View} view
 * @param {string | undefined} color
 */
export const isReader = (view, color) =>
  Boolean(color) && color === view.you && !view.seenFrom && !seatFor(view.id)?.otherToken;

/**
 * Returns `KEY.you` if the sentence is about the reader and has such a form, and otherwise the key itself.
 * @param {string} key
 * @param {View} view
 * @param {string | undefined} color
 */
export const keyFor = (key, view, color) => (has(`${key}.you`) && isReader(view, color) ? `${key}.you` : key);

/** @param {unknown} error */
export function refusalText(error) {
  /** @type {Refusal} */
  const { text, reason, params = {} } = Object(error);
  if (text) return text;
  if (!reason || !has(`reason.${reason}`)) return errorText(error);
  return t(`reason.${reason}`, {
    .../** @type {Record<string, string | number>} */ (params),
    piece: params.piece ? t(`piece.${params.piece}`) : "",
    ranks: either([params.ranks ?? []].flat()),
  });
}

/**
 * Says what the decision asks for. A house rule may give it other words for one card.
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
 * Tells an event, or returns undefined if the log leaves it out. The words' own keys and texts say which
 * sentence fits and what goes into it; see "Events" in docs/contributors/translating.md.
 * @param {GameEvent} event
 * @param {View} view
 */
export function eventText(event, view) {
  const { type, winner, reason, note, by = event.seat } = event;
  if (type === "end") {
    const { outcome, why } = resultWords({ winner, reason, note }, view);
    return `${isReader(view, winner) ? t("event.end.you") : outcome} · ${why}`;
  }
  // The log has a line for each purchase already, so it needs none for the end of the buying.
  if (type === "pass" && event.decision === "trade") return undefined;
  const conditions = Object.entries(event).flatMap(([field, value]) => [
    `${field}=${value}`,
    value < 0 ? `${field}<0` : field,
  ]);
  const key = [...conditions.map((condition) => `event.${type}.${condition}`), `event.${type}`].find(has);
  if (!key) return undefined;
  // The name goes in last, so that brackets in it are not taken for a key.
  return t(keyFor(key, view, by), { ...event, change: Math.abs(event.change ?? 0) })
    .replace(/\[(.+?)\]/g, (_, inner) => t(inner))
    .replaceAll("{name}", () => (by ? shortName(view, by) : ""));
}
