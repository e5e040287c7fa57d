/**
 * Takes a player to their next game.
 * @import { MyGames } from "../net/wire.js"
 */

import { request } from "../api.js";
import { toast } from "../dialog.js";
import { pageUrl, staticUrl } from "../dom.js";
import { t } from "../i18n.js";
import { follow } from "../net/live.js";

/**
 * Opening a game takes the seat, so a tab that nobody looks at only asks for attention.
 * @param {string} link the tournament's page
 * @param {number} [delayMs] to see how the last game ended
 * @returns {() => void} stops
 */
export function goWhenPaired(link, delayMs = 0) {
  let [timer, stopped] = [0, false];

  async function look() {
    /** @type {MyGames | undefined} */
    const mine = await request("GET", "api/me/games?limit=1").catch(() => undefined);
    const next = mine?.games.find(
      ({ fixture, status, waiting }) => fixture?.link === link && status === "waiting" && waiting,
    );
    if (!next || timer || stopped) return;
    document.title = t("fixture.ready");
    document.querySelector("#favicon")?.setAttribute("href", staticUrl("art/favicon-turn.svg"));
    if (document.hidden) return;
    toast(t("fixture.ready"));
    timer = setTimeout(() => {
      timer = 0;
      location.assign(pageUrl(`g/${next.id}`));
    }, delayMs);
  }

  document.addEventListener("visibilitychange", look);
  const unfollow = follow("me", look);
  return () => {
    stopped = true;
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", look);
    unfollow();
  };
}
