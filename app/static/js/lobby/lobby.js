/**
 * Shows the lobby on the home page, and hides its empty lists.
 * @import { ListedGame, ListedPlayer, LobbyView, PublicPlayer } from "../net/wire.js"
 */

import { t } from "../i18n.js";
import { clockText } from "../naming.js";
import { follow } from "../net/live.js";
import { currentPlayer } from "../player/me.js";
import { ratingLabel } from "../ratings/rating.js";
import { el, icon, pageUrl, required } from "../ui/dom.js";
import { updateRows } from "../ui/redraw.js";

const SHOWN_AT_FIRST = 6;

/** @param {ListedPlayer} player */
function nameOf({ name, computer, bot, rating }) {
  const shown = computer ? t("app.computer", { level: computer }) : name || t("player.nameless");
  return el(
    "span",
    { class: "listed-player" },
    el("bdi", { title: shown }, shown),
    bot && el("span", { class: "badge" }, t("profile.bot")),
    rating && ratingLabel(rating),
  );
}

/**
 * @param {ListedGame} game
 * @param {string} action
 */
function gameRow({ id, players, time_control, rated, house_rules, from_position }, action) {
  const terms = [
    clockText(time_control),
    rated && t("rating.rated"),
    house_rules && t("invitation.house_rules"),
    from_position && t("lobby.from_position"),
  ];
  return el(
    "a",
    { href: pageUrl(`g/${id}`) },
    el(
      "span",
      { class: "listed" },
      ...Object.values(players).map(nameOf),
      el("small", { class: "muted" }, terms.filter(Boolean).join(" · ")),
    ),
    el("span", { class: "next" }, action, icon("next")),
  );
}

/** @param {PublicPlayer} bot */
function botRow(bot) {
  const start = { form: "new-game", name: "opponent", value: `player:${bot.id}` };
  return el(
    "div",
    {},
    el("a", { class: "listed", href: pageUrl(`p/${bot.id}`) }, nameOf(bot)),
    el("button", { class: "button", "data-action": start.value, ...start }, t("lobby.challenge")),
  );
}

export function showLobby() {
  const waiting = required("#someone-waits", HTMLElement);
  /** @type {Set<string>} */
  const expanded = new Set();
  /** @type {LobbyView} */
  let lobby = { open: [], playing: [], bots: [] };
  /** @type {string | undefined} */
  let me;

  function draw() {
    const isMine = (/** @type {ListedGame} */ game) =>
      Object.values(game.players).some(({ id }) => id === me);
    const own = (/** @type {ListedGame} */ game) => me && isMine(game) && t("lobby.yours");
    const parts = {
      open: lobby.open.map((game) => gameRow(game, own(game) || t("lobby.play"))),
      playing: lobby.playing.map((game) => gameRow(game, own(game) || t("lobby.watch"))),
      bots: lobby.bots.map(botRow),
    };
    for (const [name, rows] of Object.entries(parts)) {
      const part = required(`#lobby-${name}`, HTMLElement);
      const [list, more] = [required("ul", HTMLElement, part), required(".more", HTMLElement, part)];
      const shown = expanded.has(name) ? rows : rows.slice(0, SHOWN_AT_FIRST);
      updateRows(
        list,
        shown.map((row) => el("li", {}, row)),
      );
      part.hidden = rows.length === 0;
      more.hidden = list.children.length === rows.length;
      more.textContent = t("lobby.all", { count: rows.length });
      more.onclick = () => {
        expanded.add(name);
        draw();
        list.children[SHOWN_AT_FIRST]?.querySelector("a")?.focus();
      };
    }
    required("#lobby [value=anyone]", HTMLElement).hidden = Boolean(lobby.closed);
    required("#lobby header p", HTMLElement).textContent = lobby.closed
      ? t("error.lobby_closed")
      : t("lobby.text");
    const count = lobby.open.filter((game) => !own(game)).length;
    waiting.hidden = count === 0;
    waiting.textContent = t("lobby.someone_waits", { count });
  }

  follow("lobby", async (data) => {
    lobby = data ?? lobby;
    me = (await currentPlayer().catch(() => undefined))?.id;
    draw();
  });
}
