/** Opens a game's socket while the page's larger script is still loading: the handshake takes two round trips. */

const path = document.querySelector("main")?.dataset.socket;
let early = path ? new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`) : undefined;

/**
 * The early socket the first time, unless it has closed meanwhile. Otherwise a new one.
 * @param {string} url
 */
export function openSocket(url) {
  const socket = early && early.readyState <= WebSocket.OPEN ? early : new WebSocket(url);
  early = undefined;
  return socket;
}
