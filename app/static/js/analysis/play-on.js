/** Starts a game against the computer that goes on from the answer to an exercise. */

import { randomId, request } from "../net/api.js";
import { createGame } from "../seating/joining.js";
import { seatPath } from "../storage/seats.js";
import { pageUrl } from "../ui/dom.js";

/** @param {import("../net/wire.js").PlayOn} way */
export async function playOn({ game, actions }) {
  const seat = await createGame(game);
  const path = `api/games/${seat.id}`;
  try {
    const { version } = await request("GET", path);
    if (actions.length > 0)
      await request("POST", `${path}/actions`, { body: { id: randomId(), version, actions } });
  } finally {
    // The game exists by now, and what is missing of the answer can be played there.
    location.assign(pageUrl(seatPath(seat)));
  }
}
