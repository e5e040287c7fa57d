/**
 * Shows the public games that run, as small live boards.
 * @import { WatchedGame, WatchedGames } from "../net/wire.js"
 */

import { t } from "../i18n.js";
import { clockText, playerName } from "../naming.js";
import { follow } from "../net/live.js";
import { byId, el, icon } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { clockBadge, createSmallBoard } from "./small-board.js";
import { syncTime } from "./timers.js";

/** @param {WatchedGame} first */
function createEntry({ id, tournament, time_control, rated }) {
  const small = createSmallBoard(id);
  const terms = [clockText(time_control), rated && t("rating.rated")].filter(Boolean).join(" · ");
  small.seats.white.after(
    el("small", {}, tournament && el("bdi", {}, tournament), tournament && " · ", terms),
  );

  /** @param {WatchedGame} game */
  function render(game) {
    small.draw(game);
    for (const color of /** @type {const} */ (["white", "black"])) {
      const level = game.players[color]?.computer;
      const name = level ? t("home.computer.level", { level }) : playerName(game.players, color);
      redraw(small.seats[color], [name, game.clock], () => [
        el("bdi", { class: "name", title: playerName(game.players, color) }, level && icon("computer"), name),
        clockBadge(game.clock, color),
      ]);
    }
  }

  return { element: small.element, render };
}

/** @type {Map<string, ReturnType<typeof createEntry>>} */
const shown = new Map();

follow("watch", (/** @type {WatchedGames} */ watched) => {
  syncTime(watched);
  for (const [id, { element }] of shown) {
    if (watched.games.some((game) => game.id === id)) continue;
    element.remove();
    shown.delete(id);
  }
  for (const game of watched.games) {
    const entry = shown.get(game.id) ?? createEntry(game);
    // A new game goes at the end, so that it moves no other board.
    if (!shown.has(game.id)) byId("boards").append(entry.element);
    shown.set(game.id, entry);
    entry.render(game);
  }
  byId("no-games").hidden = shown.size > 0;
});
