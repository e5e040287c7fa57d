/** Follows topics such as `me` and `lobby`, all over one socket that mends itself. */

import { pageUrl } from "../dom.js";
import { forgetPlayer, lacksPlayer, playerEvents } from "../player/me.js";

const PING_MS = 10_000;
const LONGEST_WAIT_MS = 10_000;

/** @type {Map<string, Set<(data: any) => void>>} */
const followers = new Map();
/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let answered = true;
let timer = 0;

/**
 * Calls `changed` once at the start, after every change, and after every reconnection.
 * @param {string} topic
 * @param {(data: any) => void} changed gets the topic's data, if it has any
 * @returns {() => void} stops following
 */
export function follow(topic, changed) {
  const all = followers.get(topic) ?? new Set();
  followers.set(topic, all.add(changed));
  if (socket) sayHello();
  else reconnect();
  return () => {
    all.delete(changed);
    if (!all.size && followers.get(topic) === all) followers.delete(topic);
    sayHello();
  };
}

/** A socket keeps the cookie that it was opened with, so a new player needs a new one. */
export function reconnect() {
  clearTimeout(timer);
  const old = socket;
  socket = undefined;
  old?.close();
  if (!followers.size) return;
  const opened = new WebSocket(pageUrl("api/live").replace(/^http/, "ws"));
  socket = opened;
  answered = true;
  timer = setTimeout(ping, PING_MS);
  opened.onopen = sayHello;
  opened.onmessage = ({ data }) => {
    if (socket !== opened) return;
    const frame = JSON.parse(data);
    if (lacksPlayer(frame.error)) forgetPlayer();
    answered = true;
    if (frame.type !== "error") failures = 0;
    // A page must also learn that its device has been removed.
    const topic = frame.error?.code === "bad_key" ? "me" : frame.topic;
    for (const changed of followers.get(topic) ?? []) changed(frame.data);
  };
  opened.onclose = () => {
    if (socket !== opened) return;
    clearTimeout(timer);
    timer = setTimeout(
      reconnect,
      Math.min(LONGEST_WAIT_MS, 500 * 2 ** failures++) * (0.5 + Math.random() / 2),
    );
  };
}

function sayHello() {
  if (socket?.readyState === WebSocket.OPEN)
    socket.send(JSON.stringify({ type: "hello", topics: [...followers.keys()] }));
}

function ping() {
  clearTimeout(timer);
  if (!answered || socket?.readyState !== WebSocket.OPEN) return reconnect();
  answered = false;
  socket.send('{"type":"ping"}');
  timer = setTimeout(ping, PING_MS);
}

playerEvents.addEventListener("change", reconnect);
addEventListener("online", reconnect);
document.addEventListener("visibilitychange", () => document.hidden || ping());
