/** The seats that this browser holds, and what it noted of each game's dice before they were used. */

import { ApiError, randomId, request } from "./api.js";
import { keysStarting, load, remove, store } from "./storage.js";

/** @typedef {"white" | "black"} Color */
/**
 * With `otherToken`, two people share this device, and that is the other colour's token.
 * @typedef {{id: string, color: Color, token: string, otherToken?: string}} Seat
 */
/** @typedef {{commitment?: string, entropy: {white?: string, black?: string}}} Fairness */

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

/** @param {string} gameId */
export function forgetSeat(gameId) {
  remove(`seat:${gameId}`);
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
  const seat = { id, color, token, otherToken: held && tokenFor(held, otherColor(color)) };
  saveSeat(seat);
  return seat;
}

/**
 * The secret part of a private link. Browsers send no fragment to any server.
 * @param {Seat} seat
 */
export function seatFragment({ token, otherToken }) {
  return otherToken ? `#seat=${token}&seat=${otherToken}` : `#seat=${token}`;
}

/**
 * Asks the player to keep the private link if this browser cannot keep the seat.
 * @param {Seat | undefined} seat
 */
function warnIfForgetful(seat) {
  if (!seat || saveSeat(seat) || load(`warned:${seat.id}`)) return;
  store(`warned:${seat.id}`, true);
  import("./sharing/seat-link.js").then((links) => links.warnOfStorage(seat));
}

/**
 * The game's address. If the seat cannot be stored, it travels in the fragment.
 * @param {Seat} seat
 */
export function seatPath(seat) {
  return `g/${seat.id}${saveSeat(seat) ? "" : seatFragment(seat)}`;
}

/**
 * Takes the seat that `token` proves. Asks until the server can tell, so that no seat is dropped.
 * @param {string} gameId
 * @param {string} token
 */
async function tryToken(gameId, token) {
  for (;;) {
    try {
      return takeSeat(gameId, (await request("GET", `api/games/${gameId}`, { token })).you, token);
    } catch (error) {
      if (!(error instanceof ApiError && (error.outcomeUnknown || error.status === 429))) return undefined;
      await new Promise((resume) => setTimeout(resume, 2000));
    }
  }
}

/**
 * This browser's seat in a game: from a private link, from a join whose answer was lost, or as stored.
 * @param {string} gameId
 */
export async function resolveSeat(gameId) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (fragment.has("seat")) {
    for (const token of fragment.getAll("seat").reverse()) {
      if (!(/^[\w-]+$/.test(token) && (await tryToken(gameId, token)))) {
        import("./sharing/seat-link.js").then((links) => links.warnOfDeadLink());
      }
    }
    // Out of the address bar, where it could be copied as if it were the invitation.
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  const joining = load(`joining:${gameId}`);
  if (joining && (await tryToken(gameId, joining.token))) {
    rememberFairness(gameId, { entropy: { [joining.color]: joining.entropy } });
    remove(`joining:${gameId}`);
  }
  warnIfForgetful(seatFor(gameId));
  return seatFor(gameId);
}

/**
 * @param {string} gameId
 * @returns {Fairness | undefined}
 */
export function rememberedFairness(gameId) {
  return load(`dice:${gameId}`);
}

/**
 * What was noted first stays, so that the server cannot change its story later.
 * @param {string} gameId
 * @param {Partial<Fairness> & {seed?: string}} fairness
 */
export function rememberFairness(gameId, { commitment, entropy, seed }) {
  // Seen only together with the seed, a commitment proves nothing.
  if (seed) return;
  const noted = rememberedFairness(gameId);
  store(`dice:${gameId}`, {
    commitment: noted?.commitment ?? commitment,
    entropy: { ...entropy, ...noted?.entropy },
  });
}

/**
 * The entropy for the rematch of a game, made only once its commitment is known.
 * @param {string} gameId
 * @param {Color} color the player's colour in the finished game
 * @param {string} commitment
 */
export function rematchEntropy(gameId, color, commitment) {
  const next = otherColor(color);
  rememberFairness(`after:${gameId}`, { commitment, entropy: { [next]: randomId() } });
  return rememberedFairness(`after:${gameId}`)?.entropy[next] ?? "";
}

/** Whether this browser offered a rematch that it has not seen begin. */
export function awaitsRematch(/** @type {string} */ gameId) {
  return rememberedFairness(`after:${gameId}`) !== undefined;
}

/**
 * Carries the seat, with colours swapped, and the notes on the dice over to a rematch.
 * @param {string} gameId
 * @param {string} rematchId
 */
export function carrySeat(gameId, rematchId) {
  const noted = rememberedFairness(`after:${gameId}`);
  if (noted) rememberFairness(rematchId, noted);
  remove(`dice:after:${gameId}`);
  const seat = seatFor(gameId);
  if (seat && !seatFor(rematchId)) {
    saveSeat({ ...seat, id: rematchId, color: otherColor(seat.color) });
    // The server carries the push subscription over too.
    if (load(`push:${gameId}`)) store(`push:${rematchId}`, load(`push:${gameId}`));
  }
  return seatFor(rematchId);
}
