/**
 * This browser's player. The key is in a cookie that no script can read, and goes along with every request.
 * @import { PublicPlayer } from "../net/wire.js"
 */

import { request } from "../api.js";
import { preference, setPreference } from "../preferences.js";

/** The server marks a page that was asked for with the cookie. */
let hasCookie = "player" in document.documentElement.dataset;
/** @type {Promise<PublicPlayer | undefined> | undefined} */
let known;
/** @type {Promise<unknown>} */
let making = Promise.resolve();
/** What name fields were filled with. Only another name is one that the player has typed. */
let shownName = preference("name", "");

export const playerEvents = new EventTarget();
export const mayHavePlayer = () => hasCookie;

/** @param {unknown} error */
export const lacksPlayer = (error) => ["no_key", "bad_key"].includes(Object(error).code);

/** @param {PublicPlayer} player */
export function rememberPlayer(player) {
  known = Promise.resolve(player);
  setPreference("name", player.name);
  hasCookie = true;
  return player;
}

/** Undefined if there is none. */
export function currentPlayer() {
  known ??= hasCookie
    ? request("GET", "api/me").then(rememberPlayer, (error) => {
        known = undefined;
        if (!lacksPlayer(error)) throw error;
        hasCookie = false;
        return undefined;
      })
    : undefined;
  return known ?? Promise.resolve(undefined);
}

/** @param {string} name */
export async function rename(name) {
  shownName = rememberPlayer(await request("PATCH", "api/me", { body: { name } })).name;
  return shownName;
}

/** @param {string} name */
async function makeOrKeep(name) {
  const hadCookie = hasCookie;
  /** @type {PublicPlayer} */
  const player = await request("POST", "api/players", { body: { name, cookie: true } });
  const earlier = hadCookie && (await known?.catch(() => undefined));
  rememberPlayer(player);
  // A socket keeps the cookie that it was opened with.
  if (!hadCookie || (earlier && earlier.id !== player.id)) playerEvents.dispatchEvent(new Event("change"));
  const typed = name !== shownName || !player.name;
  if (typed && name.trim() !== player.name) return { ...player, name: await rename(name) };
  return player;
}

/**
 * Makes a player, or renews the cookie of the one that there is. One call runs at a time, in all tabs where
 * the browser allows it, or a second new player would replace the first.
 * @param {string} [name] as it stands in a field that `fillName` has filled
 * @returns {Promise<PublicPlayer>}
 */
export function ensurePlayer(name = shownName) {
  const run = () => makeOrKeep(name);
  const locked = async () => (navigator.locks ? await navigator.locks.request("player", run) : run());
  // Where storage is blocked, locks are refused too.
  const made = making.then(() =>
    locked().catch((error) => (error instanceof DOMException ? run() : Promise.reject(error))),
  );
  making = made.catch(() => {});
  return made;
}

/**
 * With the name last used here, and then with the player's, which another device may have changed.
 * @param {HTMLInputElement} field
 */
export async function fillName(field) {
  field.value ||= shownName;
  const player = await currentPlayer().catch(() => undefined);
  if (player && field.value === shownName) field.value = shownName = player.name;
}
