/** Follows topics such as `me` and `lobby`, all over one socket. */

import { forgetPlayer, lacksPlayer, playerEvents } from "../player/me.js";
import { socketUrl } from "./api.js";
import { Connection, PING } from "./connection.js";

/** @type {Map<string, Set<(data: any) => void>>} */
const followers = new Map();
/** @type {Connection | undefined} */
let connection;

/**
 * Calls `changed` with the topic's data, if it has any: at the start, after every change, and after every
 * reconnection. Returns a function that stops following.
 * @param {string} topic
 * @param {(data: any) => void} changed
 */
export function follow(topic, changed) {
  const all = followers.get(topic) ?? new Set();
  followers.set(topic, all.add(changed));
  connection ??= new Connection({
    open: () => new WebSocket(socketUrl("api/live")),
    timing: { pingMs: 10_000, answerMs: 10_000, firstPauseMs: 500, longestPauseMs: 10_000 },
    // This hello gets no snapshot, so a pong shows that the server has accepted it.
    greeting: () => [{ type: "hello", topics: [...followers.keys()] }, PING],
    onFrame,
  });
  connection.greet();
  return () => {
    all.delete(changed);
    if (!all.size && followers.get(topic) === all) followers.delete(topic);
    connection?.greet();
  };
}

/** @param {any} frame */
function onFrame({ topic, data, error }) {
  if (lacksPlayer(error)) forgetPlayer();
  // The followers of `me` must also learn that this device has been removed.
  for (const changed of followers.get(error?.code === "bad_key" ? "me" : topic) ?? []) changed(data);
}

// A socket keeps the cookie that it was opened with, so a new player needs a new socket.
playerEvents.addEventListener("change", () => connection?.open());
