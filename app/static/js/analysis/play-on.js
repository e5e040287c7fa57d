/** A new game against the computer that goes on from the answer to an exercise. */

import { randomId, request } from "../api.js";
import { pageUrl } from "../dom.js";
import { createGame } from "../seating/joining.js";
import { seatPath } from "../seats.js";

/** @param {import("../net/wire.js").PlayOn} way */
export async function playOn({ game, actions }) {
  const seat = await createGame(game);
  const [path, token] = [`api/games/${seat.id}`, seat.token];
  try {
    for (const action of actions) {
      const { version } = await request("GET", path, { token });
      await request("POST", `${path}/actions`, { token, body: { id: randomId(), version, action } });
    }
  } finally {
    // The game exists by now, and what is missing of the answer can be played there.
    location.assign(pageUrl(seatPath(seat)));
  }
}
