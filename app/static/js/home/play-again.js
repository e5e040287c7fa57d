/**
 * Drives the button that plays again on the last terms.
 * @import { Listed } from "../player/game-list.js"
 */

import { t } from "../i18n.js";
import { playerName } from "../naming.js";
import { colorOf } from "../player/game-list.js";
import { startGame } from "../start/starting.js";
import { lastTerms, termsInWords, termsOf } from "../start/terms.js";
import { onPreference, preference } from "../storage/preferences.js";
import { otherColor } from "../storage/seats.js";
import { toastError } from "../ui/dialog.js";
import { byId, required } from "../ui/dom.js";

const LONGEST_NAME = 20;

/**
 * Works out whom the player last chose, and on which terms. Whoever has only accepted games, or has last
 * challenged a player, is offered the opponent of their latest game.
 * @param {Listed[]} games
 */
function lastChoice(games) {
  const kind = String(preference("opponent", ""));
  const terms = lastTerms();
  if (Number(kind)) return { opponent: kind, label: t("app.computer", { level: kind }), terms };
  if (kind === "anyone") return { opponent: kind, label: t("lobby.anyone"), terms };
  if (kind === "here")
    return { opponent: kind, label: t("start.here"), terms: { clock: terms.clock, options: terms.options } };
  const latest = [...games].sort((one, other) => other.updated_at - one.updated_at);
  // Whoever has challenged the player is to be answered, and not to be challenged back.
  const challengers = games
    .filter(({ waiting, you }) => waiting && !you)
    .flatMap(({ players }) => Object.values(players).map(({ id }) => id));
  for (const game of kind === "friend" ? [] : latest) {
    const color = otherColor(colorOf(game));
    const other = game.players[color] ?? game.opponent;
    if (!other || (other.id ? challengers.includes(other.id) : !other.computer)) continue;
    return {
      opponent: other.computer ? String(other.computer) : `player:${other.id}`,
      label: other.computer
        ? t("app.computer", { level: other.computer })
        : playerName({ [color]: other }, color, LONGEST_NAME),
      terms: kind ? terms : termsOf(game),
    };
  }
  return { opponent: "friend", label: t("home.again.friend"), terms };
}

/** Returns the function that is to be told of the player's games. */
export function createPlayAgain() {
  const button = byId("play-again");
  /** @type {Listed[]} */
  let known = [];

  function show(games = known) {
    known = games;
    const { label, terms } = lastChoice(games);
    const unbroken = termsInWords(terms).map((part) => part.replaceAll(" ", "\u00a0"));
    required("b", HTMLElement, button).textContent = games.length > 0 ? t("home.again") : t("page.nav.play");
    required("small", HTMLElement, button).textContent = [label, ...unbroken].join(" · ");
  }

  button.addEventListener("click", () => {
    const { opponent, terms } = lastChoice(known);
    // Two at one device keep their names, which only their last game knows.
    const { white, black } = (opponent === "here" && known.find(({ shared }) => shared)?.players) || {};
    startGame(opponent, { ...terms, name: white?.name, blackName: black?.name }).catch(toastError);
  });
  for (const name of ["terms", "houseRules", "opponent"]) onPreference(name, () => show());
  addEventListener("pageshow", () => show());
  return show;
}
