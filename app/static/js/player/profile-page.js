/** Completes a player's profile with their rating chart and the visitor's games against them. */

import { currentBlockButton } from "../moderation/blocking.js";
import { showRatingHistory } from "../ratings/history.js";
import { challenge } from "../start/sheet.js";
import { required } from "../ui/dom.js";
import { fetchGames } from "./game-list.js";
import { drawGames } from "./game-rows.js";
import { mayHavePlayer } from "./me.js";

const { playerId = "", name: ownName } = required("#profile", HTMLElement).dataset;
const list = document.querySelector("#between .game-list");

if (mayHavePlayer() && !document.querySelector("#profile[data-own]")) {
  const name = required("h1 bdi", HTMLElement).textContent ?? "";
  currentBlockButton({ id: playerId, name }).then(
    (button) => button && required("#profile-actions", HTMLElement).append(button),
  );
}

// Failures are ignored, because the page shows the score and the rating without the list and the chart.
const between = list ? fetchGames({ opponent: playerId, limit: "12" }).catch(() => undefined) : undefined;
between?.then((page) => page && list && drawGames(list, page.games));
showRatingHistory().catch(() => {});

document
  .querySelector("#challenge")
  ?.addEventListener("click", async () =>
    challenge({ id: playerId, name: ownName }, (await between)?.games[0]),
  );
