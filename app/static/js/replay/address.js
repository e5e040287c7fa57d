/**
 * Keeps a replay's moment in the page's address: `#at=57`, or `#turn=12` for the beginning of a turn.
 * @import { Cursor } from "./cursor.js"
 */

/** Safari refuses to change the address more often than about three times a second. */
const SETTLE_MS = 350;
const MOMENT = /^#(at|turn)=(\d+)$/;

/** @param {string} hash */
const setHash = (hash) => history.replaceState(history.state, "", location.pathname + location.search + hash);

/**
 * Goes to the moment that the address names, now and whenever it changes.
 * @param {Cursor} cursor
 * @param {AbortSignal} signal
 * @param {{write: boolean}} options With `write`, the address also follows the cursor.
 */
export function followAddress(cursor, signal, { write }) {
  let timer = 0;

  function read() {
    const [, unit, number] = location.hash.match(MOMENT) ?? [];
    if (unit) (unit === "at" ? cursor.goTo : cursor.goToTurn)(Number(number));
  }

  read();
  addEventListener("hashchange", read, { signal });
  cursor.subscribe(() => {
    clearTimeout(timer);
    const hash = write && cursor.index() < cursor.last ? `#at=${cursor.index()}` : "";
    if (hash || MOMENT.test(location.hash)) timer = setTimeout(() => setHash(hash), SETTLE_MS);
  });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    if (MOMENT.test(location.hash)) setHash("");
  });
}
