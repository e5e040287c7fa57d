/**
 * Carries a seat over to a rematch, which keeps both seats' own tokens and swaps the colours.
 * @import { View } from "../types.js"
 */

import { forgetRematchNotes, rematchNotes, rememberFairness } from "../fairness/notes.js";
import { t } from "../i18n.js";
import { request, viewAs } from "../net/api.js";
import { allSeats, everSeated, forgetSeat, otherColor, saveSeat, seatFor } from "../storage/seats.js";
import { load, store } from "../storage/storage.js";
import { toast } from "../ui/dialog.js";

/** Each game searched costs a spectator one request before the table shows. */
const EARLIER_GAMES_SEARCHED = 20;

/** A deleted or damaged game must not keep its rematch from opening. */
function earlierView(/** @type {string} */ gameId) {
  return viewAs(gameId).catch((error) => (error.code === "damaged" ? undefined : Promise.reject(error)));
}

/**
 * Moves the notes on the dice from the offer to the game.
 * @param {View} view
 * @param {string} previous
 */
async function carryNotes({ id, fairness }, previous) {
  const noted = rematchNotes(previous);
  if (!noted) return;
  const used = Object.values(fairness?.entropy ?? {});
  const unrelated =
    noted.commitment !== fairness?.commitment &&
    !Object.values(noted.entropy).some((own) => used.includes(own));
  // The player is told, because only they know whether they agreed to another rematch elsewhere.
  if (unrelated && (await hadRematchDeleted(previous))) toast(t("seat.later_rematch"));
  else rememberFairness(id, noted);
  forgetRematchNotes(previous);
}

/** @param {string} gameId */
async function hadRematchDeleted(gameId) {
  if (!(await earlierView(gameId))) return false;
  /** @type {{events: {type: string}[]}} */
  const { events } = await request("GET", `api/games/${gameId}/events`, { token: null });
  return events.some(({ type }) => type === "rematch_deleted");
}

/**
 * Returns this browser's seat in the latest game of a series in which it has one.
 * @param {string | undefined} gameId
 */
async function latestSeat(gameId) {
  for (let searched = 0; gameId && searched < EARLIER_GAMES_SEARCHED; searched++) {
    if (everSeated(gameId)) return seatFor(gameId);
    gameId = (await earlierView(gameId))?.previous;
  }
  return undefined;
}

/**
 * Carries over what this browser holds of the games before this one. Returns whether it gained a seat.
 * @param {View} view
 */
export async function followRematch(view) {
  const { id, previous } = view;
  if (!previous) return false;
  await carryNotes(view, previous);
  if (allSeats().length === 0) return false;
  const earlier = everSeated(id) ? undefined : await latestSeat(previous);
  if (!earlier) return false;

  const { token, otherToken } = earlier;
  for (const candidate of otherToken ? [token, otherToken] : [token]) {
    const you = (await viewAs(id, candidate))?.you;
    if (!you) continue;
    const color = candidate === token ? you : otherColor(you);
    saveSeat({ ...earlier, id, color });
    // The server carries the push subscription over too.
    if (load(`push:${earlier.id}`)) store(`push:${id}`, load(`push:${earlier.id}`));
    return true;
  }
  forgetSeat(id);
  return false;
}
