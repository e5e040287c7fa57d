/**
 * Finds this browser's seat in a game: its player's, stored, in a private link, in a join whose answer was lost, or in an
 * earlier game of the series.
 * @import { Color } from "../seats.js"
 * @import { View } from "../types.js"
 */

import { ApiError, viewAs } from "../api.js";
import { mayHavePlayer } from "../player/me.js";
import { dropToken, isLent, otherColor, saveSeat, seatFor, takeSeat } from "../seats.js";
import { load, store } from "../storage.js";
import { earlyViewAs, forgetEarlyViews } from "./early-views.js";
import { finishJoin } from "./joining.js";
import { followRematch } from "./rematch.js";

/** @param {(dialogs: typeof import("./dialogs.js")) => unknown} open */
async function showDialog(open) {
  open(await import("./dialogs.js"));
}

/**
 * @param {View} view as the cookie is answered
 * @returns {import("../seats.js").Seat | undefined}
 */
export const playersSeat = ({ id, you }) => you && { id, color: you };

/**
 * The player's seat has been given to somebody else, or this device has been removed.
 * @param {Color} color
 * @param {boolean} removed
 */
export function warnOfLostKey(color, removed) {
  showDialog((dialogs) => (removed ? dialogs.warnOfRemoval() : dialogs.warnOfLostSeat(color, undefined)));
}

/**
 * Forgets a token that the server has refused, and tells the player.
 * @param {string} gameId
 * @param {string | undefined} token
 * @returns the seat to go on with
 */
export function loseToken(gameId, token) {
  const lost = dropToken(gameId, token);
  const seat = seatFor(gameId);
  if (lost)
    showDialog((dialogs) => (isLent(token) ? dialogs.warnOfEndedLink() : dialogs.warnOfLostSeat(lost, seat)));
  return seat;
}

/**
 * Takes the seats of the private link in the address. The opponent's seat is never taken.
 * @param {string} gameId
 */
async function openPrivateLink(gameId) {
  const tokens = new URLSearchParams(location.hash.slice(1)).getAll("seat");
  if (tokens.length === 0) return;
  /** @type {Map<Color, string>} */
  const linked = new Map();
  for (const token of tokens.reverse()) {
    const view = token ? await earlyViewAs(gameId, token) : undefined;
    if (!view?.you) continue;
    await followRematch(view);
    linked.set(view.you, token);
  }

  const dead = linked.size < new Set(tokens).size;
  const own = mayHavePlayer() && !seatFor(gameId) ? (await earlyViewAs(gameId))?.you : undefined;
  const held = seatFor(gameId);
  const alone = held && !held.otherToken && !held.lostOther ? held : undefined;
  if (alone && linked.size === 1 && !linked.has(alone.color) && !(await viewAs(gameId, alone.token)))
    dropToken(gameId, alone.token);
  const plays = own ?? (alone && seatFor(gameId)?.color);
  // A link with both tokens is that of a game at one device.
  const isOpponents = plays && linked.has(otherColor(plays)) && (own || linked.size === 1);
  if (isOpponents) showDialog((dialogs) => dialogs.warnOfOpponentsLink(plays));
  else if (!own) for (const [color, token] of linked) takeSeat(gameId, color, token);
  if (dead)
    showDialog((dialogs) => (tokens.some(isLent) ? dialogs.warnOfEndedLink() : dialogs.warnOfDeadLink()));
  // Out of the address bar, where it could be copied as if it were the invitation.
  history.replaceState(history.state, "", location.pathname + location.search);
}

/**
 * The view of the stored seat, once its revoked tokens are gone.
 * @param {string} gameId
 * @returns {Promise<View>}
 */
async function storedView(gameId) {
  const { token, otherToken } = seatFor(gameId) ?? {};
  const [view, otherView] = await Promise.all([
    earlyViewAs(gameId, token),
    otherToken && earlyViewAs(gameId, otherToken),
  ]);
  if (view && (otherView || !otherToken)) return view;
  if (!(token && (await viewAs(gameId)))) throw new ApiError(404, { code: "not_found" });
  loseToken(gameId, view ? otherToken : token);
  return storedView(gameId);
}

/** @param {string} gameId */
async function findView(gameId) {
  await finishJoin(gameId);
  await openPrivateLink(gameId);
  const view = await storedView(gameId);
  return (await followRematch(view)) ? storedView(gameId) : view;
}

/**
 * If it throws, nothing is lost, and it can be called again.
 * @param {string} gameId
 */
export async function loadGame(gameId) {
  const view = await findView(gameId).finally(forgetEarlyViews);
  const seat = seatFor(gameId);
  if (seat && !saveSeat(seat) && !load(`warned:${gameId}`)) {
    store(`warned:${gameId}`, true);
    showDialog((dialogs) => dialogs.warnOfStorage(seat));
  }
  return { view, seat: seat ?? playersSeat(view) };
}
