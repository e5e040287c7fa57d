/**
 * Shows the admin's notice, and that new games are stopped. Pongs bring both, and a page without a socket
 * polls.
 * @import { SiteStatus } from "./wire.js"
 */

import { load, remove, store } from "../storage/storage.js";
import { pageUrl, required } from "../ui/dom.js";

const ASK_EVERY_MS = 30_000;
const CLOSED = "closed-notice";

/**
 * Returns a function that shows or hides the notice. Once closed, it stays so until its text changes.
 * @param {"notice" | "paused"} name
 */
function mount(name) {
  const notice = required(`[data-switch=${name}]`, HTMLElement);
  const words = required("bdi", HTMLElement, notice);
  // A pause explains why no game begins, so every new page tells of it again.
  const isKept = name === "notice";
  /** @type {{text: string | null, faded: boolean} | undefined} */
  let closed = isKept ? load(CLOSED) : undefined;

  /** @param {SiteStatus} status */
  function show({ [name]: text }) {
    if (text !== closed?.text) closed = undefined;
    if (isKept && text !== load(CLOSED)?.text) remove(CLOSED);
    // A notice may have faded unread, so pages without a table still show it.
    notice.hidden = text === undefined || Boolean(closed && (!closed.faded || notice.closest(".game-page")));
    if (words.textContent !== (text ?? "")) words.textContent = text ?? "";
  }

  /** @param {Event} event */
  function close({ type }) {
    closed = { text: words.textContent, faded: type === "animationend" };
    if (isKept) store(CLOSED, closed);
    notice.hidden = true;
  }

  required("button", HTMLButtonElement, notice).addEventListener("click", close);
  // At a table the notice covers the opponent's clock, so it fades away after a while.
  notice.addEventListener("animationend", close);
  show(notice.hidden ? {} : { [name]: words.textContent });
  return show;
}

const notices = [mount("notice"), mount("paused")];

/** @param {SiteStatus} status */
function showAll(status) {
  for (const show of notices) show(status);
}

const asking = setInterval(async () => {
  if (document.hidden || !navigator.onLine) return;
  const status = await fetch(pageUrl("api/status"))
    .then((response) => response.ok && response.json())
    .catch(() => undefined);
  if (status) showAll(status);
}, ASK_EVERY_MS);

addEventListener("pong", (event) => {
  clearInterval(asking);
  showAll(/** @type {CustomEvent} */ (event).detail);
});
