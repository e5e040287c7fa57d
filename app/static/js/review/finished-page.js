/** Runs the page of a finished game. It alone loads the review, which keeps a running game's page light. */

import { runGamePage } from "../site/game.js";
import { openFinishedReplay } from "./finished-replay.js";

runGamePage(openFinishedReplay);
