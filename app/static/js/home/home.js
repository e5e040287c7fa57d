/** The home page: every way to start a game is one submit button of one form. */

import { toast } from "../dialog.js";
import { pageUrl, required } from "../dom.js";
import { errorText } from "../i18n.js";
import { preference, setPreference } from "../preferences.js";
import { createGame, createGameForTwo } from "../seating/joining.js";
import { allSeats, seatPath } from "../seats.js";
import { showMyGames } from "./my-games.js";
import { askForLink } from "./open-link.js";
import { settingsOf, summarize } from "./settings-form.js";

const main = required("main", HTMLElement);
const form = required("#new-game", HTMLFormElement);
const name = required("[name=name]", HTMLInputElement, form);
const refreshMyGames = showMyGames();

/** @param {string} opponent `friend`, `here`, or the computer's level */
async function start(opponent) {
  const settings = settingsOf(form);
  setPreference("name", settings.name);
  main.setAttribute("aria-busy", "true");
  try {
    const seat = await (opponent === "here"
      ? createGameForTwo(settings)
      : createGame({ ...settings, computer: Number(opponent) || undefined }));
    location.assign(pageUrl(seatPath(seat)));
  } catch (error) {
    toast(errorText(error));
    refreshMyGames();
    main.removeAttribute("aria-busy");
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!main.hasAttribute("aria-busy")) start(event.submitter?.getAttribute("value") ?? "friend");
});
form.addEventListener("change", () => summarize(form));
required("#open-link", HTMLElement).addEventListener("click", askForLink);
// The Back button brings the page back as it was left.
addEventListener("pageshow", () => {
  main.removeAttribute("aria-busy");
  summarize(form);
});

document.body.classList.toggle("returning", allSeats().length > 0);
name.value ||= preference("name", "");
summarize(form);
for (const button of document.querySelectorAll("[name=opponent]")) button.removeAttribute("disabled");
