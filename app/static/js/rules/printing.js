/** Prints the rules at a glance. A phone's browser hides its own command for that. */

import { byId } from "../ui/dom.js";

byId("print").addEventListener("click", () => print());
