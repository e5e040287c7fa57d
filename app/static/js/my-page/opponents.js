/**
 * Lists the player's past opponents, with who is online and a button to challenge each.
 * @import { Opponent, Opponents } from "../net/wire.js"
 */

import { t } from "../i18n.js";
import { playerRow } from "../lobby/player-row.js";
import { request } from "../net/api.js";
import { follow } from "../net/live.js";
import { byId, el, required } from "../ui/dom.js";
import { updateRows } from "../ui/redraw.js";

const SHOWN_AT_FIRST = 6;
// No topic tells who comes and goes, since only a player's opponents may learn that.
const REFRESH_MS = 10_000;

/** @param {Opponent} opponent */
function row(opponent) {
  const { online, results } = opponent;
  const about = el(
    "small",
    { class: "muted" },
    online && el("span", { class: "badge primary" }, t("table.online")),
    online && " ",
    t("me.opponents.results", results),
  );
  return playerRow(opponent, { about, isPrimary: online });
}

/** Keeps the list up to date. Resolves once it has been fetched for the first time. */
export function showOpponents() {
  const section = byId("opponents");
  const [list, more] = [required("ul", HTMLElement, section), required(".more", HTMLElement, section)];
  let limit = SHOWN_AT_FIRST;

  async function refresh() {
    /** @type {Opponents | undefined} */
    const answer = await request("GET", "api/me/opponents").catch(() => undefined);
    if (!answer) return;
    updateRows(list, answer.opponents.slice(0, limit).map(row));
    more.hidden = answer.opponents.length <= limit;
    more.textContent = t("lobby.all", { count: answer.opponents.length });
  }

  more.addEventListener("click", async () => {
    limit = Number.POSITIVE_INFINITY;
    await refresh();
    list.children[SHOWN_AT_FIRST]?.querySelector("a")?.focus();
  });
  follow("me", refresh);
  setInterval(() => document.hidden || refresh(), REFRESH_MS);
  return refresh();
}
