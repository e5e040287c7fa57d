/** Takes over the socket that head-start.js has opened. */

/** @type {WebSocket | undefined} */
let early = Object(globalThis).gambleChessHeadStart?.socket;

/**
 * Returns the early socket the first time, unless that has closed meanwhile. Otherwise opens a new socket.
 * @param {string} url
 */
export function openSocket(url) {
  const socket = early && early.readyState <= WebSocket.OPEN ? early : new WebSocket(url);
  early = undefined;
  return socket;
}
