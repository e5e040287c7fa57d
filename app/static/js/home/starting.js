/** Starts a game. Every way to do so is one submit button of one form. */

import { playAnyone } from "../lobby/meeting.js";
import { fillName } from "../player/me.js";
import { createGame, createGameForTwo } from "../seating/joining.js";
import { seatPath } from "../storage/seats.js";
import { toastError } from "../ui/dialog.js";
import { pageUrl, required } from "../ui/dom.js";
import { settingsOf, summarize } from "./settings-form.js";

/**
 * @param {string} opponent It is `friend`, `here`, `anyone`, `player:ID`, or the computer's level.
 * @param {ReturnType<typeof settingsOf>} settings
 * @param {string} secondName It names Black in a game at one device.
 */
function seatAgainst(opponent, settings, secondName) {
  if (opponent === "here") return createGameForTwo(settings, secondName);
  if (opponent === "anyone") return playAnyone(settings);
  const [level, player] = opponent.split(":");
  return createGame({ ...settings, computer: Number(level) || undefined, opponent: player });
}

/**
 * @param {HTMLFormElement} form
 * @param {{more?: () => Promise<object | undefined>, onFailure?: () => void}} page
 *   `more` gives further settings, or nothing if no game can start.
 */
export function startGamesFrom(form, { more = async () => ({}), onFailure }) {
  const main = required("main", HTMLElement);

  /** @param {string} opponent */
  async function start(opponent) {
    main.setAttribute("aria-busy", "true");
    try {
      const further = await more();
      if (!further) return main.removeAttribute("aria-busy");
      const settings = { ...settingsOf(form), ...further };
      const seat = await seatAgainst(
        opponent,
        settings,
        String(new FormData(form).get("second-name") ?? "").trim(),
      );
      location.assign(pageUrl(seatPath(seat)));
    } catch (error) {
      toastError(error);
      onFailure?.();
      main.removeAttribute("aria-busy");
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!main.hasAttribute("aria-busy")) start(event.submitter?.getAttribute("value") ?? "friend");
  });
  form.addEventListener("change", () => summarize(form));
  // The Back button brings the page back as it was left.
  addEventListener("pageshow", () => {
    main.removeAttribute("aria-busy");
    summarize(form);
  });

  fillName(required("[name=name]", HTMLInputElement, form));
  summarize(form);
  for (const button of document.querySelectorAll("[name=opponent]")) button.removeAttribute("disabled");
}
