/**
 * Lists the player's past opponents, with who is online and a button to challenge each.
 * @import { Opponent, Opponents } from "../net/wire.js"
 */

import { t } from "../i18n.js";
import { listedName } from "../lobby/invitations.js";
import { request } from "../net/api.js";
import { follow } from "../net/live.js";
import { challenge } from "../start/sheet.js";
import { byId, el, pageUrl, required } from "../ui/dom.js";
import { updateRows } from "../ui/redraw.js";

const SHOWN_AT_FIRST = 6;
// No topic tells who comes and goes, since only a player's opponents may learn that.
const REFRESH_MS = 10_000;

/** @param {Opponent} opponent */
function row(opponent) {
  const { id, online, results } = opponent;
  const about = el(
    "small",
    { class: "muted" },
    online && el("span", { class: "badge primary" }, t("table.online")),
    online && " ",
    t("me.opponents.results", results),
  );
  const look = { class: online ? "button primary" : "button", "data-action": `challenge-${id}` };
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("a", { class: "listed", href: pageUrl(`p/${id}`) }, listedName(opponent), about),
      el("button", { ...look, onclick: () => challenge(opponent) }, t("lobby.challenge")),
    ),
  );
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
