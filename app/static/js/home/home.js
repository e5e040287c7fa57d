/** Starts the parts of the home page. */

import { showLobby } from "../lobby/lobby.js";
import { refreshGames } from "../player/game-list.js";
import { mayHavePlayer } from "../player/me.js";
import { allSeats } from "../storage/seats.js";
import { showTournaments } from "../tournaments/list.js";
import { required } from "../ui/dom.js";
import { watchHouseRules } from "./house-rules.js";
import { showMyGames } from "./my-games.js";
import { askForLink } from "./open-link.js";
import { watchRated } from "./rated.js";
import { startGamesFrom } from "./starting.js";

const form = required("#new-game", HTMLFormElement);

showMyGames();
required("#open-link", HTMLElement).addEventListener("click", askForLink);
document.body.classList.toggle("returning", mayHavePlayer() || allSeats().length > 0);
showTournaments({ finished: false });
// Enter would press the form's first button, which invites a friend.
required("[name=second-name]", HTMLInputElement).addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  required("[name=opponent][value=here]", HTMLButtonElement).click();
});
watchHouseRules(form);
watchRated(form);
startGamesFrom(form, { onFailure: refreshGames });
showLobby();
