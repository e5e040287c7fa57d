/**
 * Shows the lobby on the home page, and hides its empty lists.
 * @import { LobbyView } from "../net/wire.js"
 */

import { t } from "../i18n.js";
import { byId, required } from "../ui/dom.js";
import { updateRows } from "../ui/redraw.js";
import { followLobby, invitationRow } from "./invitations.js";
import { playerRow } from "./player-row.js";

const SHOWN_AT_FIRST = 6;

export function showLobby() {
  /** @type {Set<string>} */
  const expanded = new Set();

  /** @param {LobbyView} lobby */
  function draw(lobby) {
    const parts = { open: lobby.open.map(invitationRow), bots: lobby.bots.map((bot) => playerRow(bot)) };
    for (const [name, rows] of Object.entries(parts)) {
      const part = byId(`lobby-${name}`);
      const [list, more] = [required("ul", HTMLElement, part), required(".more", HTMLElement, part)];
      updateRows(list, expanded.has(name) ? rows : rows.slice(0, SHOWN_AT_FIRST));
      part.hidden = rows.length === 0;
      more.hidden = list.children.length === rows.length;
      more.textContent = t("lobby.all", { count: rows.length });
      more.onclick = () => {
        expanded.add(name);
        draw(lobby);
        list.children[SHOWN_AT_FIRST]?.querySelector("a")?.focus();
      };
    }
    required("#lobby [value=anyone]", HTMLElement).hidden = Boolean(lobby.closed);
    required("#lobby header p", HTMLElement).textContent = lobby.closed
      ? t("error.lobby_closed")
      : t("lobby.text");
    const count = lobby.open.length;
    for (const line of document.querySelectorAll(".someone-waits")) {
      line.toggleAttribute("hidden", count === 0);
      line.textContent = t("lobby.someone_waits", { count });
    }
  }

  followLobby(draw);
}
