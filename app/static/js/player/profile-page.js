/** A player's profile. The games that it lists are the visitor's own against them. */

import { required } from "../dom.js";
import { gameRow } from "../home/game-row.js";
import { fetchOwn } from "../home/listing.js";
import { currentBlockButton } from "../moderation/blocking.js";
import { mayHavePlayer } from "./me.js";

const { playerId = "" } = required("#profile", HTMLElement).dataset;
const list = document.querySelector("#between .game-list");

// The score above it stands without the list.
if (list) {
  fetchOwn({ opponent: playerId, limit: "12" }).then(
    ({ games }) => list.replaceChildren(...games.map((game) => gameRow(game))),
    () => {},
  );
}

if (mayHavePlayer() && !document.querySelector("#profile[data-own]")) {
  const name = required("h1 bdi", HTMLElement).textContent ?? "";
  currentBlockButton({ id: playerId, name }).then(
    (button) => button && required("#profile-actions", HTMLElement).append(button),
  );
}
