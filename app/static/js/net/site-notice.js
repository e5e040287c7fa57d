/**
 * Shows the notice that the admin has stopped new games. Pongs bring it, and a page without a socket polls.
 */

import { pageUrl, required } from "../ui/dom.js";

const ASK_EVERY_MS = 30_000;

const notice = required(".site-notice .notice", HTMLElement);
const words = required("bdi", HTMLElement, notice);
/** @type {string | null | undefined} */
let known = notice.hidden ? undefined : words.textContent;

/**
 * Shows or hides the notice. One that the reader has closed stays closed until its text changes.
 * @param {string | undefined} paused
 */
function show(paused) {
  if (paused === known) return;
  known = paused;
  notice.hidden = paused === undefined;
  words.textContent = paused ?? "";
}

const asking = setInterval(async () => {
  if (document.hidden || !navigator.onLine) return;
  const status = await fetch(pageUrl("api/status"))
    .then((response) => response.ok && response.json())
    .catch(() => undefined);
  if (status) show(status.paused);
}, ASK_EVERY_MS);

addEventListener("pong", (event) => {
  clearInterval(asking);
  show(/** @type {CustomEvent} */ (event).detail.paused);
});

required("button", HTMLButtonElement, notice).addEventListener("click", () => {
  notice.hidden = true;
});
