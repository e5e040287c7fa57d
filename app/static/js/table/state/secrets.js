/**
 * Hides both players' cards when two people share one device.
 * @import { GameEvent, View } from "../../types.js"
 */

/**
 * @param {View} view
 * @returns {View}
 */
export function withoutHands(view) {
  const { white, black } = view.position;
  const closed = { white: { ...white, hand: undefined }, black: { ...black, hand: undefined } };
  return { ...view, position: { ...view.position, ...closed } };
}

/** @param {GameEvent[]} events */
export const withoutDrawnCards = (events) =>
  events.map((event) => {
    if (event.type !== "draw") return event;
    const { card: _, ...unnamed } = event;
    return unnamed;
  });
