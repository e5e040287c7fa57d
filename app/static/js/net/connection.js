/** Keeps a WebSocket open: notices when it has died, even silently, and opens a new one. */

import { pageUrl } from "../ui/dom.js";

export const PING = { type: "ping" };
const REFUSED = [4403, 4404];

/**
 * @typedef {object} Options
 * @property {() => WebSocket} open
 * @property {{pingMs: number, answerMs: number, firstPauseMs: number, longestPauseMs: number}} timing
 * @property {() => object[]} greeting Returns a socket's first frames, which must earn a snapshot or a pong.
 * @property {(frame: any, roundTrip: number) => void} onFrame
 * @property {() => void} [onLost]
 * @property {(code: string) => void} [onRefused] Makes a refusal final, until `open` is called again.
 */

export class Connection {
  #options;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {AbortController | undefined} */
  #probe;
  /** @type {"awaiting" | "answered" | "lost" | "refused"} */
  #state = "lost";
  #failures = 0;
  #timer = 0;
  #askedAt = 0;
  #heardAt = 0;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#state === "refused" || this.#lose());
    this.open();
  }

  /** Replaces the socket by a new one. */
  open() {
    const { open, timing, onFrame, onRefused } = this.#options;
    let lastError = "unknown";
    this.#close();
    this.#awaitAnswer();
    this.#socket = open();
    this.#socket.onopen = () => this.greet();
    this.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.#heardAt = Date.now();
      if (frame.type === "pong") dispatchEvent(new CustomEvent("pong", { detail: frame }));
      if (frame.type === "error") lastError = frame.error.code;
      if (frame.type === "snapshot" || frame.type === "pong") {
        [this.#state, this.#failures] = ["answered", 0];
        this.#schedule(() => this.#ask([PING]), timing.pingMs);
      }
      onFrame(frame, performance.now() - this.#askedAt);
    };
    this.#socket.onclose = ({ code }) => {
      if (!onRefused || !REFUSED.includes(code)) return this.#lose();
      this.#close();
      this.#state = "refused";
      onRefused(lastError);
    };
    this.greet();
  }

  /** Sends the greeting. A socket that is still opening sends it once it is open. */
  greet() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#ask(this.#options.greeting());
  }

  /** Sends the frame, or drops it if the socket is not open. */
  send(/** @type {object} */ frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** Sets the only timer, which serves in turn for the next ping, its deadline and the next attempt. */
  #schedule(/** @type {() => void} */ task, /** @type {number} */ delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, delay);
  }

  /** Sets the deadline for an answer. A slow line gets more time with each attempt that has failed. */
  #awaitAnswer() {
    this.#state = "awaiting";
    this.#schedule(() => this.#lose(), this.#options.timing.answerMs + Math.min(this.#failures, 3) * 2000);
  }

  /** @param {object[]} frames */
  #ask(frames) {
    this.#askedAt = performance.now();
    for (const frame of frames) this.send(frame);
    this.#awaitAnswer();
  }

  #close() {
    clearTimeout(this.#timer);
    this.#probe?.abort();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #lose() {
    const { timing, onLost } = this.#options;
    const pause = Math.min(timing.longestPauseMs, timing.firstPauseMs * 2 ** this.#failures++);
    this.#close();
    this.#state = "lost";
    this.#schedule(() => this.#retry(), pause * (0.5 + Math.random() / 2));
    onLost?.();
  }

  /**
   * Opens a new socket. If an attempt has failed already, it first asks by HTTP whether the server is back,
   * because Firefox delays new sockets after failed ones, by up to a minute.
   */
  async #retry() {
    if (this.#failures < 2) return this.open();
    this.#close();
    this.#awaitAnswer();
    this.#probe = new AbortController();
    const { signal } = this.#probe;
    const answer = await fetch(pageUrl("healthz"), { signal, cache: "no-store" }).catch(() => undefined);
    if (signal.aborted) return;
    if (answer && answer.status < 500) this.open();
    else this.#lose();
  }

  /**
   * Checks the line at once. Timers stop while a phone sleeps, so only the date tells how long it was quiet.
   */
  #wake() {
    if (this.#state === "refused") return;
    const { pingMs, answerMs } = this.#options.timing;
    const quiet = this.#heardAt > 0 && Math.abs(Date.now() - this.#heardAt) > pingMs + answerMs;
    if (!this.#socket || quiet) this.#retry();
    else if (this.#state === "answered") this.#ask([PING]);
  }
}
