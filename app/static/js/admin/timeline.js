/** Filters a game's timeline by the chosen kind of entry, and jumps to a turn. */

import { required } from "../ui/dom.js";

const timeline = required(".timeline", HTMLElement);

function filter() {
  timeline.dataset.shown = required("[name=shown]:checked", HTMLInputElement).value;
}

timeline.addEventListener("change", filter);
// The Back button restores the choice without a change event.
addEventListener("pageshow", filter);

/** @param {number} turn */
function jumpTo(turn) {
  // A filter hides the turns' headings.
  required("[name=shown][value=all]", HTMLInputElement).checked = true;
  filter();
  const heading = document.getElementById(`turn-${turn}`);
  heading?.scrollIntoView();
  heading?.querySelector("a")?.focus({ preventScroll: true });
  heading?.querySelector("a")?.click();
}

const form = timeline.querySelector("form");
form?.addEventListener("submit", (event) => {
  const turn = required("[name=turn]", HTMLInputElement).valueAsNumber;
  // The server sends another part of a long game.
  if (turn < Number(form.dataset.first) || turn > Number(form.dataset.last)) return;
  event.preventDefault();
  jumpTo(turn);
});

// The page's other scripts must listen before a turn is clicked.
const wanted = new URLSearchParams(location.search).get("turn");
if (wanted) setTimeout(() => jumpTo(Number(wanted)));
