/**
 * Opens a game's socket, and asks for the views of a private link, while the page's bundle is still loading.
 * The page loads this script by itself, so it imports nothing and hands over its results in a global.
 */

const ANSWER_TIMEOUT_MS = 10_000;
const gameUrl = `${location.origin}${document.querySelector("main")?.dataset.api}`;

/**
 * Gives undefined on any failure. The bundle then asks again, and handles the error.
 * @param {string} token
 */
function viewAs(token) {
  const headers = { Authorization: `Bearer ${token}` };
  return fetch(gameUrl, { headers, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
}

const tokens = [...location.hash.matchAll(/[#&]seat=([\w-]+)/g)].map((found) => found[1]);

Object(globalThis).gambleChessHeadStart = {
  socket: new WebSocket(`${gameUrl.replace(/^http/, "ws")}/ws`),
  views: new Map(tokens.map((token) => [token, viewAs(token)])),
};
