/** Runs the page of a game that is not over yet. */

import { runGamePage } from "./game.js";

runGamePage();
