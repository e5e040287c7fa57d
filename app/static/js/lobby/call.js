/** Calls a player who is on another page when someone has taken their invitation. */

import { request } from "../api.js";
import { el, icon, loadStyles, pageUrl } from "../dom.js";
import { t } from "../i18n.js";
import { playerName } from "../naming.js";
import { follow } from "../net/live.js";
import { otherColor } from "../seats.js";
import { play } from "../table/feedback/sounds.js";
import { awaitedGames, setAwaited } from "./awaited.js";

/**
 * Its socket also keeps the invitation in the lobby.
 * @param {string} [here] the game of this page
 */
export async function callWhenTaken(here) {
  await loadStyles("css/pages/call.css");
  const region = document.body.appendChild(el("div", { class: "calls", role: "alert" }));
  /** @type {Map<string, HTMLElement>} */
  const shown = new Map();

  /** @param {string} id */
  function dismiss(id) {
    setAwaited(id, false);
    shown.get(id)?.remove();
  }

  /** @param {import("../net/wire.js").MyGame} game */
  function show({ id, players, you = "white" }) {
    const close = {
      class: "button quiet icon-only",
      "aria-label": t("app.close"),
      onclick: () => dismiss(id),
    };
    const call = el(
      "div",
      { class: "call felt" },
      el("p", {}, t("lobby.call", { name: playerName(players, otherColor(you), 20) })),
      el("a", { class: "button primary", href: pageUrl(`g/${id}`) }, t("lobby.call.go")),
      el("button", close, icon("close")),
    );
    shown.set(id, region.appendChild(call));
    play("start");
  }

  async function look() {
    const ids = new Set([...awaitedGames(), ...shown.keys()].filter((id) => id !== here));
    if (ids.size === 0) return;
    /** @type {import("../net/wire.js").MyGames | undefined} */
    const answer = await request("GET", "api/me/games?limit=1").catch(() => undefined);
    for (const id of answer ? ids : []) {
      const game = answer?.games.find((each) => each.id === id);
      // Another tab may have opened it.
      if (!game || game.status === "over" || !awaitedGames().includes(id)) dismiss(id);
      else if (game.status === "playing" && !shown.has(id)) show(game);
    }
  }

  follow("me", look);
  addEventListener("pageshow", look);
}
