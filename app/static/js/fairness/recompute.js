/**
 * Recomputes every roll and draw of a game from its seed. It counts the deck itself, trusting no server.
 * @import { StartPosition } from "../net/wire.js"
 */

import { fromHex, hmacSha256, toHex } from "./sha256.js";

const FACES = [1, 2, 3, 4, 5, 6];
const FULL_DECK = Array.from({ length: 40 }, (_, index) => Math.floor(index / 4) + 1);

/**
 * Compares one roll or draw as the record states it with what the seed picks among `choices` outcomes.
 * @typedef {{stated: string, computed: string, digest: string, choices: number, place: number}} Chance
 */

/**
 * Recomputes the rolls and draws up to the first that differs from the record, after which the deck is
 * unknown. `stray` is a card that was played or discarded though nobody held it.
 * @param {string[]} actions
 * @param {string} seed
 * @param {{white?: string, black?: string}} entropy
 * @param {StartPosition} [position] Is given if the game did not begin at the standard set-up.
 * @returns {{chances: Chance[], stray?: number}}
 */
export function recompute(actions, seed, { white = "", black = "" }, position) {
  const key = fromHex(seed);
  /** @type {Chance[]} */
  const chances = [];
  let deck = [...FULL_DECK];
  const held = position ? [...position.white.hand, ...position.black.hand] : [];
  const discards = position ? [...position.discards] : [];
  for (const card of [...held, ...discards]) deck.splice(deck.indexOf(card), 1);

  for (const stated of actions) {
    const [verb, value] = stated.split(":");
    if (verb === "play" || verb === "discard") {
      const card = Number(value);
      if (!held.includes(card)) return { chances, stray: card };
      discards.push(...held.splice(held.indexOf(card), 1));
    } else if (verb === "die" || verb === "card") {
      const outcomes = verb === "die" ? FACES : deck;
      const digest = toHex(hmacSha256(key, new TextEncoder().encode(`${white}:${black}:${chances.length}`)));
      const place = Number(BigInt(`0x${digest}`) % BigInt(outcomes.length || 1));
      const computed = `${verb}:${outcomes[place]}`;
      chances.push({ stated, computed, digest, choices: outcomes.length, place });
      if (computed !== stated) break;
      if (verb === "card") held.push(...deck.splice(place, 1));
      if (deck.length === 0) deck = discards.splice(0).sort((one, other) => one - other);
    }
  }
  return { chances };
}
