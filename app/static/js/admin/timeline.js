/** Filters a game's timeline by the chosen kind of entry. */

import { required } from "../ui/dom.js";

const timeline = required(".timeline", HTMLElement);

function filter() {
  timeline.dataset.shown = required("[name=shown]:checked", HTMLInputElement).value;
}

timeline.addEventListener("change", filter);
// The Back button restores the choice without a change event.
addEventListener("pageshow", filter);
