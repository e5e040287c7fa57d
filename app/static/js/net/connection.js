/** A WebSocket that notices when it has died, silently too, and opens itself again. */

import { pageUrl } from "../dom.js";
import { openSocket } from "./early-socket.js";

const PING_EVERY_MS = 2000;
const ANSWER_WITHIN_MS = 4000;
const LONGEST_PAUSE_MS = 3000;
const REFUSED = [4403, 4404];

/**
 * @typedef {object} ConnectionHandlers
 * @property {() => object} hello The first frame on each new socket.
 * @property {(frame: any, roundTrip: number) => void} frame
 * @property {() => void} lost
 * @property {(code: string) => void} refused For good: the connection stays closed until `reopen`.
 */

/**
 * @param {string} url
 * @param {ConnectionHandlers} handlers
 */
export function connect(url, handlers) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {AbortController | undefined} */
  let probe;
  let [failures, timer, askedAt, heardAt] = [0, 0, 0, 0];
  let stopped = false;
  let lastError = "unknown";

  /**
   * One timer serves in turn for the next ping, its deadline and the next attempt.
   * @param {() => void} task
   * @param {number} delay
   */
  function next(task, delay) {
    clearTimeout(timer);
    timer = setTimeout(task, delay);
  }

  /** @param {object} frame */
  function send(frame) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
  }

  /** A slow line gets more time with each attempt that it has failed. */
  const awaitAnswer = () => next(lose, ANSWER_WITHIN_MS + Math.min(failures, 3) * 2000);

  /** @param {object} frame */
  function ask(frame) {
    askedAt = performance.now();
    send(frame);
    awaitAnswer();
  }

  function close() {
    clearTimeout(timer);
    probe?.abort();
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
  }

  function lose() {
    close();
    next(retry, Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
    handlers.lost();
  }

  /**
   * Firefox delays each new socket by more, up to a minute, the more have failed before it.
   * So once an attempt has failed, only HTTP asks until the server answers.
   */
  async function retry() {
    if (failures < 2) return open();
    close();
    probe = new AbortController();
    const { signal } = probe;
    awaitAnswer();
    const answer = await fetch(pageUrl("healthz"), { signal, cache: "no-store" }).catch(() => undefined);
    if (signal.aborted) return;
    if (answer && answer.status < 500) open();
    else lose();
  }

  function open() {
    close();
    stopped = false;
    socket = openSocket(url);
    awaitAnswer();
    socket.onopen = () => ask(handlers.hello());
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      heardAt = Date.now();
      if (frame.type === "pong") dispatchEvent(new CustomEvent("pong", { detail: frame }));
      if (frame.type === "error") lastError = frame.error.code;
      if (frame.type === "snapshot" || frame.type === "pong") {
        failures = 0;
        next(() => ask({ type: "ping" }), PING_EVERY_MS);
      }
      handlers.frame(frame, performance.now() - askedAt);
    };
    socket.onclose = ({ code }) => {
      if (!REFUSED.includes(code)) return lose();
      close();
      stopped = true;
      handlers.refused(lastError);
    };
    if (socket.readyState === WebSocket.OPEN) ask(handlers.hello());
  }

  /** Timers stand still while a phone sleeps, so only the date tells how long the line has been quiet. */
  function wake() {
    if (stopped || document.hidden) return;
    const quiet = Math.abs(Date.now() - heardAt) > PING_EVERY_MS + ANSWER_WITHIN_MS;
    if (!socket || (quiet && heardAt > 0)) retry();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => stopped || lose());
  open();

  return {
    send,
    reopen: open,
    /** Says hello again on the open socket; one that is still opening says it by itself. */
    greet: () => socket?.readyState === WebSocket.OPEN && ask(handlers.hello()),
  };
}
