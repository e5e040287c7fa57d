/**
 * Finds this browser's seat in a game. The seat may be its player's, stored, in a private link, from a join
 * whose answer was lost, or from an earlier game of a series of rematches.
 * @import { Color, View } from "../types.js"
 */

import { ApiError, viewAs } from "../net/api.js";
import { mayHavePlayer } from "../player/me.js";
import { dropToken, isLent, otherColor, saveSeat, seatFor, takeSeat } from "../storage/seats.js";
import { load, store } from "../storage/storage.js";
import { earlyViewAs, forgetEarlyViews } from "./early-views.js";
import { finishJoin } from "./joining.js";
import { followRematch } from "./rematch.js";

/** @param {(dialogs: typeof import("./dialogs.js")) => unknown} open */
async function showDialog(open) {
  open(await import("./dialogs.js"));
}

/**
 * @param {View} view It must have been fetched by the cookie.
 * @returns {import("../storage/seats.js").Seat | undefined}
 */
export const playersSeat = ({ id, you }) => you && { id, color: you };

/**
 * Tells the player that this device has been removed, or else that their seat was given to somebody else.
 * @param {Color} color
 * @param {boolean} removed
 */
export function warnOfLostKey(color, removed) {
  showDialog((dialogs) => (removed ? dialogs.warnOfRemoval() : dialogs.warnOfLostSeat(color, undefined)));
}

/**
 * Forgets a token that the server has refused, tells the player, and returns the seat that remains.
 * @param {string} gameId
 * @param {string | undefined} token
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
  // The secret leaves the address bar, where it could be copied as if it were the invitation.
  history.replaceState(history.state, "", location.pathname + location.search);
}

/**
 * Returns the view of the stored seat, after dropping its revoked tokens.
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
 * Returns the game's view and this browser's seat. It is safe to call again after it has thrown.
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
