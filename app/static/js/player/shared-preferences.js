/** Keeps this browser's preferences and those of its player's other devices the same. */

import { request } from "../net/api.js";
import { adoptPreference, allPreferences, preferenceEvents, UNSENT } from "../storage/preferences.js";
import { load, store } from "../storage/storage.js";
import { mayHavePlayer, playerEvents } from "./me.js";

const PATH = "api/me/preferences";
let running = Promise.resolve();
let isQueued = false;

/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Sends what was chosen here or is new to the server, and takes the server's value of all else. */
async function exchange() {
  isQueued = false;
  if (!mayHavePlayer()) return;
  /** @type {Record<string, unknown>} */
  const theirs = await request("GET", PATH);
  const own = allPreferences();
  const news = Object.entries(own).filter(([name]) => load(UNSENT)?.[name] || !(name in theirs));
  const all = news.length > 0 ? await request("PATCH", PATH, { body: Object.fromEntries(news) }) : theirs;
  const [now, unsent] = [allPreferences(), { ...load(UNSENT) }];
  for (const [name, value] of Object.entries(all)) {
    // A preference may have been chosen anew while the request was under way.
    if (!isSame(now[name], own[name])) continue;
    delete unsent[name];
    if (!isSame(value, now[name])) adoptPreference(name, value);
  }
  store(UNSENT, unsent);
}

/**
 * Exchanges the preferences, after any exchange that is under way. Choices that are made before it begins share
 * it. If it fails, the next page tries again.
 */
function exchangePreferences() {
  if (!isQueued) running = running.then(exchange).catch(() => {});
  isQueued = true;
  return running;
}

/** Takes the player's preferences in place of those that were chosen here before this device was theirs. */
export function adoptPlayersPreferences() {
  store(UNSENT, {});
  return exchangePreferences();
}

export function sharePreferences() {
  exchangePreferences();
  preferenceEvents.addEventListener("chosen", exchangePreferences);
  playerEvents.addEventListener("change", exchangePreferences);
  document.addEventListener("visibilitychange", () => document.hidden || exchangePreferences());
}
