/**
 * Keeps track of this browser's player, whose key is in a cookie that no script can read.
 * @import { PublicPlayer } from "../net/wire.js"
 */

import { request } from "../net/api.js";
import { load, remove } from "../storage/storage.js";

/** The server marks a page that was asked for with the cookie. */
let hasCookie = "player" in document.documentElement.dataset;
/** @type {Promise<PublicPlayer | undefined> | undefined} */
let known;
/** @type {Promise<unknown>} */
let making = Promise.resolve();
/** Name fields were filled with this name, so any other name in them was typed by the player. */
let shownName = "";
/** @type {HTMLInputElement[]} */
const nameFields = [];

// Release 1.0.0 kept the name in the browser. A player's name is kept only on the server, so that it can be
// erased.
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

/**
 * Forgets the player once the cookie's key has ended, because the device was removed or the player erased.
 */
export function forgetPlayer() {
  [hasCookie, known] = [false, undefined];
  for (const field of nameFields) if (field.value === shownName) field.value = "";
  shownName = "";
  // An unanswered attempt to create a game contains the player's name.
  remove("creating");
}

/** Resolves to this browser's player, or to undefined if it has none. */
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
 * @param {boolean} [finished_games] The last finished games then show the new name too.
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
  if (earlier?.id !== player.id) playerEvents.dispatchEvent(new Event("change"));
  const typed = name !== shownName || !player.name;
  if (name.trim() === player.name) shownName = name;
  if (typed && name.trim() !== player.name) return { ...player, name: await rename(name, false) };
  return player;
}

/**
 * Makes a player, or renews the cookie of the existing one. Calls run one at a time, across tabs where the
 * browser allows it, because a second new player would replace the first.
 * @param {string} [name] It comes from a field that `fillName` has filled.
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
