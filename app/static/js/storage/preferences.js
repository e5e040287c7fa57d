/** Keeps this browser's preferences, such as sound, the same across its tabs. */

import { keysStarting, load, store, watch } from "./storage.js";

const PREFIX = "preference:";
/** The names of the preferences that the server does not have yet are stored under this key. */
export const UNSENT = "unsent-preferences";
/** An event named after a preference tells of its new value. `chosen` tells that the player has set one here. */
export const preferenceEvents = new EventTarget();

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function preference(name, fallback) {
  const value = load(PREFIX + name);
  return typeof value === typeof fallback ? value : fallback;
}

/** @returns {Record<string, unknown>} */
export const allPreferences = () =>
  Object.fromEntries(
    keysStarting(PREFIX)
      .map((key) => [key.slice(PREFIX.length), load(key)])
      // Earlier releases stored the player's name here, which is no preference.
      .filter(([name, value]) => name !== "name" && value !== undefined),
  );

/**
 * Takes over a value, as one that was chosen on another device.
 * @param {string} name
 * @param {unknown} value
 */
export function adoptPreference(name, value) {
  store(PREFIX + name, value);
  preferenceEvents.dispatchEvent(new Event(name));
}

/**
 * Sets a value that the player has chosen here. It stays marked until the server has it.
 * @param {string} name
 * @param {unknown} value
 */
export function setPreference(name, value) {
  store(UNSENT, { ...load(UNSENT), [name]: true });
  adoptPreference(name, value);
  preferenceEvents.dispatchEvent(new Event("chosen"));
}

/**
 * @param {string} name
 * @param {(value: any) => void} listener
 */
export function onPreference(name, listener) {
  const tell = () => listener(load(PREFIX + name));
  preferenceEvents.addEventListener(name, tell);
  watch(PREFIX + name, tell);
}
