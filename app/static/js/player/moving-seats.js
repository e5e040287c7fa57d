/** Gives the seats that this browser holds by token to its player. Games at one device stay on tokens. */

import { ApiError, request } from "../net/api.js";
import { allSeats, forgetSeat, saveSeat, seatFor } from "../storage/seats.js";
import { load } from "../storage/storage.js";
import { currentPlayer, ensurePlayer } from "./me.js";

/** @param {import("../storage/seats.js").Seat} seat */
const canMove = (seat) => !seat.otherToken && !seat.lostOther && !seat.stays;

/**
 * Moves all seats, or only that of `gameId`. After a temporary failure, the next page tries again.
 * @param {string} [gameId]
 */
export async function moveSeats(gameId) {
  const seats = allSeats().filter((seat) => canMove(seat) && (!gameId || seat.id === gameId));
  if (seats.length === 0 || !navigator.cookieEnabled) return;
  // Two tabs may each make a player at once. Only one cookie survives that, so a seat's token is
  // forgotten only if the player existed before this call.
  const lasting = await currentPlayer();
  if (!lasting) await ensurePlayer();
  for (const { id, token } of seats) {
    const refusal = await request("POST", "api/me/seats", { body: { game: id, token } }).then(
      () => undefined,
      (error) => error,
    );
    const seat = seatFor(id);
    if (!seat || seat.token !== token || !canMove(seat)) continue;
    if (!refusal && lasting) {
      if (load(`push:${id}`)) await (await import("../sharing/push.js")).extendToAllGames(seat);
      forgetSeat(id);
    } else if (
      refusal instanceof ApiError &&
      ["seat_taken", "own_game", "bad_token", "not_found"].includes(refusal.code)
    )
      saveSeat({ ...seat, stays: true });
    else if (refusal && refusal.code !== "damaged") throw refusal;
  }
}
