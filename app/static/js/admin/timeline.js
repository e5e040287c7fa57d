/** Filters a game's timeline by the chosen kind of entry, and jumps to a turn. */

import { required } from "../ui/dom.js";

const timeline = required(".timeline", HTMLElement);

function filter() {
  timeline.dataset.shown = required("[name=shown]:checked", HTMLInputElement).value;
}

timeline.addEventListener("change", filter);
// The Back button restores the choice without a change event.
addEventListener("pageshow", filter);

timeline.querySelector("form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  // A filter hides the turns' headings.
  required("[name=shown][value=all]", HTMLInputElement).checked = true;
  filter();
  const heading = document.getElementById(`turn-${required("[name=turn]", HTMLInputElement).valueAsNumber}`);
  heading?.scrollIntoView();
  heading?.querySelector("a")?.focus({ preventScroll: true });
  heading?.querySelector("a")?.click();
});
