/** The seats that this browser holds by token. Those of its player need no storage. */

import { keysStarting, load, store } from "./storage.js";

/** @typedef {"white" | "black"} Color */
/**
 * @typedef {object} Seat
 * @property {string} id
 * @property {Color} color
 * @property {string} [token] Absent if the seat is the player's, and the cookie proves it.
 * @property {string} [otherToken] The other colour's, if two people share this device.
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

/** Whether this browser holds a seat in the game, or once did. */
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
 * Says who sits at this page's table. At a shared device that changes with the turn.
 * @param {string} gameId
 * @param {string | undefined} token Without one, the cookie decides.
 */
export function askAs(gameId, token) {
  atTheTable = { gameId, token };
}

/**
 * The token that every request and every socket about this game shows.
 * @param {string} gameId
 */
export const tokenInUse = (gameId) =>
  atTheTable?.gameId === gameId ? atTheTable.token : seatFor(gameId)?.token;

/**
 * Whether the token is a link that another player's device has made for this one game.
 * @param {string | undefined} token
 */
export const isLent = (token) => Boolean(token?.startsWith("link_"));

/**
 * @param {Seat} seat
 * @returns {boolean} whether the seat outlives this tab
 */
export function saveSeat(seat) {
  return store(`seat:${seat.id}`, seat) === "browser";
}

/** Leaves an empty entry, so that the seat is not taken over from an earlier game again. */
export function forgetSeat(/** @type {string} */ gameId) {
  store(`seat:${gameId}`, {});
}

/**
 * Adds one colour's token to what this browser holds of a game. No other seat is lost by it.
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
 * Forgets one token, and keeps the other colour's.
 * @param {string} id
 * @param {string | undefined} token
 * @returns {Color | undefined} the colour that is lost; none if another tab has replaced the token already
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
 * The secret part of a private link. Browsers send no fragment to any server.
 * @param {Seat} seat
 */
export function seatFragment({ token, otherToken }) {
  return otherToken ? `#seat=${token}&seat=${otherToken}` : `#seat=${token}`;
}

/**
 * The address of a game, or of its rematch. A seat that cannot be stored travels in the fragment.
 * @param {Seat} seat
 */
export function seatPath(seat, gameId = seat.id) {
  return `g/${gameId}${!seat.token || saveSeat(seat) ? "" : seatFragment(seat)}`;
}
