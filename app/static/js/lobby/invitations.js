/**
 * Shows the lobby's open invitations.
 * @import { ListedGame, ListedPlayer, LobbyView } from "../net/wire.js"
 */

import { t } from "../i18n.js";
import { clockText } from "../naming.js";
import { follow } from "../net/live.js";
import { currentPlayer } from "../player/me.js";
import { ratingLabel } from "../ratings/rating.js";
import { el, icon, loadStyles, pageUrl } from "../ui/dom.js";
import { updateRows } from "../ui/redraw.js";

const MENTIONED = 3;

/** @param {ListedPlayer} player */
export function listedName({ name, bot, rating }) {
  const shown = name || t("player.nameless");
  return el(
    "span",
    { class: "listed-player" },
    el("bdi", { title: shown }, shown),
    bot && el("span", { class: "badge" }, t("player.bot")),
    rating && ratingLabel(rating),
  );
}

/** @param {ListedGame} game */
export function invitationRow({ id, players, time_control, rated, house_rules, from_position }) {
  const terms = [
    clockText(time_control),
    rated && t("rating.rated"),
    house_rules && t("invitation.house_rules"),
    from_position && t("lobby.from_position"),
  ];
  const what = el("small", { class: "muted" }, terms.filter(Boolean).join(" · "));
  return el(
    "li",
    {},
    el(
      "a",
      { href: pageUrl(`g/${id}`) },
      el("span", { class: "listed" }, ...Object.values(players).map(listedName), what),
      el("span", { class: "next" }, t("lobby.play"), icon("next")),
    ),
  );
}

/**
 * Calls `changed` with the lobby, less the player's own invitations. Returns a function that stops this.
 * @param {(lobby: LobbyView) => void} changed
 */
export function followLobby(changed) {
  return follow("lobby", async (/** @type {LobbyView | undefined} */ lobby) => {
    const me = (await currentPlayer().catch(() => undefined))?.id;
    const isOthers = (/** @type {ListedGame} */ game) =>
      Object.values(game.players).every(({ id }) => id !== me);
    if (lobby) changed({ ...lobby, open: lobby.open.filter(isOthers) });
  });
}

/**
 * Tells a player who looks for a game of those who wait already, on whatever terms.
 * @param {(isClosed: boolean) => void} [tellIfClosed]
 */
export function othersWaiting(tellIfClosed) {
  const [title, list] = [el("h3"), el("ul")];
  const element = el("section", { class: "lobby-part others-waiting", hidden: true }, title, list);
  const styled = loadStyles("css/pages/lobby.css");
  const stop = followLobby(async ({ open, closed }) => {
    await styled;
    tellIfClosed?.(Boolean(closed));
    element.hidden = open.length === 0;
    title.textContent = t("lobby.others_wait", { count: open.length });
    updateRows(list, open.slice(0, MENTIONED).map(invitationRow));
  });

  function close() {
    stop();
    element.remove();
  }

  return { element, close };
}
