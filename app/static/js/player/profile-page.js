/** A player's profile. The games that it lists are the visitor's own against them. */

import { required } from "../dom.js";
import { gameRow } from "../home/game-row.js";
import { fetchOwn } from "../home/listing.js";

const { playerId = "" } = required("#profile", HTMLElement).dataset;
const list = document.querySelector("#between .game-list");

// The score above it stands without the list.
if (list) {
  fetchOwn({ opponent: playerId, limit: "12" }).then(
    ({ games }) => list.replaceChildren(...games.map((game) => gameRow(game))),
    () => {},
  );
}
