/** Draws a player whom one can challenge, as a row of a list. */

import { t } from "../i18n.js";
import { challenge } from "../start/sheet.js";
import { el, pageUrl } from "../ui/dom.js";
import { listedName } from "./invitations.js";

/**
 * @param {import("../net/wire.js").PublicPlayer} player
 * @param {{about?: Node, isPrimary?: boolean}} [look] `about` is shown below the name.
 */
export function playerRow(player, { about, isPrimary } = {}) {
  const name = el("a", { class: "listed", href: pageUrl(`p/${player.id}`) }, listedName(player), about);
  const button = {
    class: isPrimary ? "button primary" : "button",
    "data-action": `challenge-${player.id}`,
    onclick: () => challenge(player),
  };
  return el("li", {}, el("div", {}, name, el("button", button, t("lobby.challenge"))));
}
