/** The seats that this browser holds by token. Those of its player need no storage. */

import { keysStarting, load, store } from "./storage.js";

/** @typedef {"white" | "black"} Color */
/**
 * @typedef {object} Seat
 * @property {string} id
 * @property {Color} color
 * @property {string} [token] Absent if the seat is the player's, and the cookie proves it.
 * @property {string} [otherToken] The other colour's, if two people share this device.
 * @property {Color} [own] The colour that this browser had before the opponent's link added the other.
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
  const seat = {
    id,
    color,
    token,
    otherToken,
    ...(otherToken ? { own: held.own } : { lostOther: held?.lostOther }),
  };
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
  if (kept) saveSeat({ id, color, token: kept, lostOther: color !== held.own });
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
