/**
 * This browser's player. The key is in a cookie that no script can read, and goes along with every request.
 * @import { PublicPlayer } from "../net/wire.js"
 */

import { request } from "../api.js";
import { load, remove } from "../storage.js";

/** The server marks a page that was asked for with the cookie. */
let hasCookie = "player" in document.documentElement.dataset;
/** @type {Promise<PublicPlayer | undefined> | undefined} */
let known;
/** @type {Promise<unknown>} */
let making = Promise.resolve();
/** What name fields were filled with. Only another name is one that the player has typed. */
let shownName = "";
/** @type {HTMLInputElement[]} */
const nameFields = [];

// Release 1.0.0 kept the name in the browser. Once there is a player only the server does, so that it can be erased.
const STORED_NAME = "preference:name";
if (hasCookie) remove(STORED_NAME);
else shownName = String(load(STORED_NAME) ?? "");

export const playerEvents = new EventTarget();
export const mayHavePlayer = () => hasCookie;

/** @param {unknown} error */
export const lacksPlayer = (error) => ["no_key", "bad_key"].includes(Object(error).code);

/** @param {PublicPlayer} player */
export function rememberPlayer(player) {
  known = Promise.resolve(player);
  hasCookie = true;
  return player;
}

/** The cookie's key has ended, because the device was removed or the player erased. */
export function forgetPlayer() {
  [hasCookie, known] = [false, undefined];
  for (const field of nameFields) if (field.value === shownName) field.value = "";
  shownName = "";
  // A new game whose answer was lost is noted with the player's name.
  remove("creating");
}

/** Undefined if there is none. */
export function currentPlayer() {
  known ??= hasCookie
    ? request("GET", "api/me").then(rememberPlayer, (error) => {
        known = undefined;
        if (!lacksPlayer(error)) throw error;
        forgetPlayer();
        return undefined;
      })
    : undefined;
  return known ?? Promise.resolve(undefined);
}

/**
 * @param {string} name
 * @param {boolean} [finished_games] whether the last finished games show it too
 */
export async function rename(name, finished_games = true) {
  shownName = rememberPlayer(await request("PATCH", "api/me", { body: { name, finished_games } })).name;
  return shownName;
}

/** @param {string} name */
async function makeOrKeep(name) {
  /** @type {PublicPlayer} */
  const player = await request("POST", "api/players", { body: { name, cookie: true } });
  const earlier = await known?.catch(() => undefined);
  rememberPlayer(player);
  // A socket keeps the cookie that it was opened with.
  if (earlier?.id !== player.id) playerEvents.dispatchEvent(new Event("change"));
  const typed = name !== shownName || !player.name;
  if (name.trim() === player.name) shownName = name;
  if (typed && name.trim() !== player.name) return { ...player, name: await rename(name, false) };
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
 * Fills the field with the player's name, unless something else has been typed.
 * @param {HTMLInputElement} field
 */
export async function fillName(field) {
  nameFields.push(field);
  // Otherwise the browser would keep the name, and bring it back after it has been changed or erased.
  field.autocomplete = "off";
  field.value ||= shownName;
  const player = await currentPlayer().catch(() => undefined);
  if (!player) return;
  if (field.value === shownName) field.value = player.name;
  shownName = player.name;
}
