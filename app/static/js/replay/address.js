/**
 * Keeps a replay's moment in the page's address: `?at=57`, or `?turn=12` for the beginning of a turn. It is
 * in the query, so that the server can draw a link's preview. A link may also have it after a `#`.
 * @import { Cursor } from "./cursor.js"
 */

/** Safari refuses to change the address more often than about three times a second. */
const SETTLE_MS = 350;
const MOMENT = /^(at|turn)=(\d+)/;

let timer = 0;

/**
 * Writes these parts into the address, in place of any that named a moment, a line or the review.
 * @param {Record<string, string | number | undefined>} parts
 */
export function writeAddress(parts) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const others = location.search
      .slice(1)
      .split("&")
      .filter((part) => part && !/^(at|turn|line)=/.test(part));
    const own = Object.entries(parts).filter(([, value]) => value !== undefined && value !== "");
    const query = [...others, ...own.map((part) => part.join("="))].join("&");
    history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
  }, SETTLE_MS);
}

/** Returns the actions of the line that the address names. */
export const lineInAddress = () =>
  new URLSearchParams(location.search).get("line")?.split(",").filter(Boolean) ?? [];

/**
 * Goes to the moment that the address names, now and whenever it changes.
 * @param {Cursor} cursor
 * @param {AbortSignal} signal
 * @param {{write: boolean}} options With `write`, the address also follows the cursor.
 */
export function followAddress(cursor, signal, { write }) {
  function read() {
    const parts = [location.hash.slice(1), ...location.search.slice(1).split("&")];
    const [, unit, number] = parts.map((part) => part.match(MOMENT)).find(Boolean) ?? [];
    if (unit) (unit === "at" ? cursor.goTo : cursor.goToTurn)(Number(number));
  }

  read();
  addEventListener("hashchange", read, { signal });
  cursor.subscribe(() =>
    writeAddress({ at: write && cursor.index() < cursor.last ? cursor.index() : undefined }),
  );
  signal.addEventListener("abort", () => writeAddress({}));
}
