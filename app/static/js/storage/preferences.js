/** Keeps this browser's preferences, such as sound, the same across its tabs. */

import { load, store, watch } from "./storage.js";

const changes = new EventTarget();

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function preference(name, fallback) {
  const value = load(`preference:${name}`);
  return typeof value === typeof fallback ? value : fallback;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function setPreference(name, value) {
  store(`preference:${name}`, value);
  changes.dispatchEvent(new Event(name));
}

/**
 * @param {string} name
 * @param {(value: any) => void} listener
 */
export function onPreference(name, listener) {
  const tell = () => listener(load(`preference:${name}`));
  changes.addEventListener(name, tell);
  watch(`preference:${name}`, tell);
}
