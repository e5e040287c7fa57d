/** Starts the parts of the home page, and opens the dialog that its address asks for. */

import { t } from "../i18n.js";
import { showLobby } from "../lobby/lobby.js";
import { refreshGames } from "../player/game-list.js";
import { fillName, mayHavePlayer } from "../player/me.js";
import { showDailyProgress } from "../puzzles/daily.js";
import { askForLink } from "../site/open-link.js";
import { loadSheet, openStartSheet, wishIn } from "../start/sheet.js";
import { startGame } from "../start/starting.js";
import { lastTerms, rememberTerms, termsInWords } from "../start/terms.js";
import { onPreference } from "../storage/preferences.js";
import { allSeats } from "../storage/seats.js";
import { showTournaments } from "../tournaments/list.js";
import { toastError } from "../ui/dialog.js";
import { byId, required } from "../ui/dom.js";
import { showMyGames } from "./my-games.js";

const form = required("#quick-start", HTMLFormElement);
const name = required("[name=name]", HTMLInputElement, form);

function summarize() {
  const terms = lastTerms();
  const parts = termsInWords(terms);
  const color = (terms.color ?? "random") === "random" ? [t("home.color.by_lot")] : [];
  for (const line of document.querySelectorAll("[data-newcomer] .summary"))
    line.textContent = [...color, ...parts].join(" · ");
  // Whoever names no clock is paired with any that runs in real time.
  const sought = parts.map((part) => (part === t("pace.none") ? t("home.any_clock") : part));
  required("#lobby .summary", HTMLElement).textContent = sought.join(" · ");
}

/** Opens what a link has asked for, and takes that out of the address, so that a reload does not repeat it. */
async function followAddress() {
  const url = new URL(location.href);
  const asked = new URLSearchParams(url.search);
  for (const key of ["play", "rated", "rules", "edition", "link"]) url.searchParams.delete(key);
  history.replaceState(history.state, "", url);
  if (asked.has("link")) return askForLink();
  if (form.dataset.linked) rememberTerms({ ...lastTerms(), options: JSON.parse(form.dataset.linked) });
  if (!asked.has("play") && !asked.has("rated") && !form.dataset.linked)
    return void loadSheet().catch(() => {});
  await openStartSheet(wishIn(asked));
}

if (mayHavePlayer() || allSeats().length > 0) {
  for (const part of document.querySelectorAll("[data-newcomer]")) part.setAttribute("hidden", "");
  byId("my-games").hidden = false;
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const opponent = event.submitter?.getAttribute("value") ?? "friend";
  startGame(opponent, { ...lastTerms(), name: name.value.trim() }).catch((error) => {
    toastError(error);
    refreshGames();
  });
});
for (const button of document.querySelectorAll("[form=quick-start]")) button.removeAttribute("disabled");
for (const each of ["terms", "houseRules"]) onPreference(each, summarize);
// The Back button brings the page back as it was left.
addEventListener("pageshow", summarize);
summarize();
fillName(name);
showMyGames();
showTournaments({ finished: false });
showLobby();
showDailyProgress();
followAddress().catch(toastError);
