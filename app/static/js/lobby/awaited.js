/** The public invitations and challenges that this browser has left waiting. */

import { load, remove, store } from "../storage.js";

/** @returns {string[]} */
export const awaitedGames = () => load("awaited") ?? [];

/**
 * @param {string} gameId
 * @param {boolean} awaited
 */
export function setAwaited(gameId, awaited) {
  const ids = awaitedGames().filter((id) => id !== gameId);
  if (awaited) ids.push(gameId);
  if (ids.length > 0) store("awaited", ids);
  else remove("awaited");
}
