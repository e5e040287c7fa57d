/**
 * Stores JSON values beyond the page's life. If local storage is blocked or full, they go to the tab's
 * session storage, and failing that to the page's history entry, which survives a reload. Each value has its
 * own key, so that tabs never overwrite each other.
 */

const PREFIX = `gamble-chess${document.documentElement.dataset.root}:`;
const GAME_KEY = /^(?!preference:)\w+:([A-Za-z0-9]{12})(?::|$)/;
const GAME_LIFETIME_MS = 365 * 24 * 3600 * 1000;

/** @type {Map<string, string>} */
const memory = new Map(history.state?.stored);
const saveMemory = () => history.replaceState({ ...history.state, stored: [...memory] }, "");

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} area
 * @param {(storage: Storage) => T} use
 */
function attempt(area, use) {
  try {
    return use(window[area]);
  } catch {
    return undefined;
  }
}

/**
 * Returns the stored value, or undefined if it is absent or damaged.
 * @param {string} key
 * @returns {any}
 */
export function load(key) {
  const read = (/** @type {Storage} */ storage) => storage.getItem(PREFIX + key);
  const text = memory.get(key) ?? attempt("sessionStorage", read) ?? attempt("localStorage", read);
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Stores the value, and returns whether it lasts as long as the browser, the tab or the page.
 * @param {string} key
 * @param {unknown} value
 */
export function store(key, value) {
  const text = JSON.stringify(value);
  const write = (/** @type {Storage} */ storage) => {
    storage.setItem(PREFIX + key, text);
    return true;
  };
  memory.delete(key);
  attempt("sessionStorage", (storage) => storage.removeItem(PREFIX + key));
  if (attempt("localStorage", write)) return "browser";
  if (attempt("sessionStorage", write)) return "tab";
  memory.set(key, text);
  saveMemory();
  return "page";
}

/** @param {string} key */
export function remove(key) {
  if (memory.delete(key)) saveMemory();
  attempt("sessionStorage", (storage) => storage.removeItem(PREFIX + key));
  attempt("localStorage", (storage) => storage.removeItem(PREFIX + key));
}

/** @param {string} start */
export function keysStarting(start) {
  const stored = [attempt("localStorage", Object.keys), attempt("sessionStorage", Object.keys)]
    .flatMap((keys) => keys ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...memory.keys()])].filter((key) => key.startsWith(start));
}

/**
 * Calls `listener` when another tab changes the value.
 * @param {string} key
 * @param {() => void} listener
 */
export function watch(key, listener) {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener());
}

/**
 * Removes the keys `KIND:GAME_ID…` of games that were last opened here over a year ago.
 * @param {string | undefined} openGame
 */
export function expireGameKeys(openGame) {
  const now = Date.now();
  if (openGame) store(`opened:${openGame}`, now);
  /** @type {[key: string, gameId: string][]} */
  const keys = keysStarting("").map((key) => [key, GAME_KEY.exec(key)?.[1] ?? ""]);
  const expired = new Set();
  for (const gameId of new Set(keys.map(([, id]) => id).filter(Boolean))) {
    const opened = load(`opened:${gameId}`);
    if (opened === undefined) store(`opened:${gameId}`, now);
    else if (now - opened > GAME_LIFETIME_MS) expired.add(gameId);
  }
  for (const [key, gameId] of keys) if (expired.has(gameId)) remove(key);
}
