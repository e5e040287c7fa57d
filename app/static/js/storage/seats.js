/**
 * Stores the seats that this browser holds by token. The seats of its player need no storage.
 * @import { Color } from "../types.js"
 */

import { keysStarting, load, store } from "./storage.js";

/**
 * @typedef {object} Seat
 * @property {string} id
 * @property {Color} color
 * @property {string} [token] A player's seat has none, because the cookie proves it.
 * @property {string} [otherToken] Two people who share this device also hold the other colour's token.
 * @property {boolean} [lostOther] Two people share this device, but the other colour's token was revoked.
 * @property {boolean} [stays] The server will not give the seat to this browser's player.
 */

/** @param {Color} color */
export function otherColor(color) {
  return color === "white" ? "black" : "white";
}

/**
 * @param {string} gameId
 * @returns {Seat | undefined}
 */
export function seatFor(gameId) {
  const seat = load(`seat:${gameId}`);
  return seat?.token ? seat : undefined;
}

/** Says whether this browser holds a seat in the game, or once did. */
export function everSeated(/** @type {string} */ gameId) {
  return load(`seat:${gameId}`) !== undefined;
}

export function allSeats() {
  return keysStarting("seat:").flatMap((key) => seatFor(key.slice("seat:".length)) ?? []);
}

/**
 * @param {Seat} seat
 * @param {Color} color
 */
export function tokenFor(seat, color) {
  return color === seat.color ? seat.token : seat.otherToken;
}

/** @type {{gameId: string, token?: string} | undefined} */
let atTheTable;

/**
 * Sets the token that this page's table uses. At a shared device it changes with the turn.
 * @param {string} gameId
 * @param {string | undefined} token Without a token, the cookie decides.
 */
export function askAs(gameId, token) {
  atTheTable = { gameId, token };
}

/**
 * Returns the token that every request and every socket about this game shows.
 * @param {string} gameId
 */
export const tokenInUse = (gameId) =>
  atTheTable?.gameId === gameId ? atTheTable.token : seatFor(gameId)?.token;

/**
 * Says whether the token is from a link that another player's device has made for this one game.
 * @param {string | undefined} token
 */
export const isLent = (token) => Boolean(token?.startsWith("link_"));

/** Saves the seat, and returns whether it will outlive this tab. */
export function saveSeat(/** @type {Seat} */ seat) {
  return store(`seat:${seat.id}`, seat) === "browser";
}

/** Forgets the seat. An empty entry stays, so that it is not carried over from an earlier game again. */
export function forgetSeat(/** @type {string} */ gameId) {
  store(`seat:${gameId}`, {});
}

/**
 * Stores one colour's token for a game, and keeps the other colour's.
 * @param {string} id
 * @param {Color} color
 * @param {string} token
 * @returns {Seat}
 */
export function takeSeat(id, color, token) {
  const held = seatFor(id);
  const otherToken = held && tokenFor(held, otherColor(color));
  const seat = { id, color, token, otherToken, lostOther: otherToken ? undefined : held?.lostOther };
  saveSeat(seat);
  return seat;
}

/**
 * Forgets one token, and keeps the other colour's. Returns the colour that is lost, or undefined if another
 * tab has replaced the token already.
 * @param {string} id
 * @param {string | undefined} token
 * @returns {Color | undefined}
 */
export function dropToken(id, token) {
  const held = seatFor(id);
  if (!held || !token || ![held.token, held.otherToken].includes(token)) return undefined;
  const lost = token === held.token ? held.color : otherColor(held.color);
  const color = otherColor(lost);
  const kept = tokenFor(held, color);
  if (kept) saveSeat({ id, color, token: kept, lostOther: true });
  else forgetSeat(id);
  return lost;
}

/**
 * Returns the secret part of a private link. It is a fragment, because browsers send those to no server.
 * @param {Seat} seat
 */
export function seatFragment({ token, otherToken }) {
  return otherToken ? `#seat=${token}&seat=${otherToken}` : `#seat=${token}`;
}

/**
 * Returns the path of the seat's game, or of its rematch. A seat that cannot be stored travels in the
 * fragment.
 * @param {Seat} seat
 */
export function seatPath(seat, gameId = seat.id) {
  return `g/${gameId}${!seat.token || saveSeat(seat) ? "" : seatFragment(seat)}`;
}
