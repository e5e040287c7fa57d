/** Calls the HTTP API. Every request is safe to repeat, so one that gets no answer is sent again. */

import { tokenInUse } from "../storage/seats.js";
import { pageUrl } from "../ui/dom.js";

const ANSWER_TIMEOUT_MS = 10_000;
const FIRST_PAUSE_MS = 400;

export class ApiError extends Error {
  /**
   * @param {number} status It is 0 if no answer came.
   * @param {{code: string, message?: string, reason?: string, field?: string, params?: Record<string, any>}} refusal
   */
  constructor(status, { code, message, reason, field, params }) {
    super(message ?? code);
    this.status = status;
    this.code = code;
    this.reason = reason;
    this.field = field;
    this.params = params;
  }

  /** Says whether the request may have taken effect. After any other refusal, nothing has changed. */
  get outcomeUnknown() {
    const isSure = this.code === "damaged" || this.reason === "getting_ready";
    return this.status === 0 || (this.status >= 500 && !isSure);
  }
}

/**
 * @param {string} url
 * @param {RequestInit} init
 */
async function ask(url, init) {
  let response;
  let answer;
  try {
    response = await fetch(url, { ...init, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) });
    answer = response.status === 204 ? {} : await response.json();
  } catch {
    // The answer was missing, cut short, or a proxy's own error page.
    throw new ApiError(0, { code: "network" });
  }
  if (!response.ok) throw new ApiError(response.status, answer.error ?? { code: "unknown" });
  return answer;
}

/**
 * Sends a request and returns its JSON answer. A request about a game shows this browser's token for that
 * game, unless `token` gives another, or is null to ask by the cookie.
 * @param {string} method
 * @param {string} path It starts below the site's root, as in `api/seeds`.
 * @param {{token?: string | null, body?: unknown, retries?: number}} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, { token, body, retries = 3 } = {}) {
  const headers = new Headers();
  const gameId = /^api\/games\/(\w+)/.exec(path)?.[1];
  const shown = token === undefined && gameId ? tokenInUse(gameId) : token;
  if (shown) headers.set("Authorization", `Bearer ${shown}`);
  const isFile = body instanceof Blob;
  if (body !== undefined && !isFile) headers.set("Content-Type", "application/json");
  for (let attempt = 0; ; attempt++) {
    try {
      return await ask(pageUrl(path), { method, headers, body: isFile ? body : JSON.stringify(body) });
    } catch (error) {
      if (attempt >= retries || !(error instanceof ApiError && error.outcomeUnknown)) throw error;
      await new Promise((resume) => setTimeout(resume, FIRST_PAUSE_MS * 2 ** attempt));
    }
  }
}

/**
 * Fetches a game as the token's seat sees it, or without a token as the cookie's player does. Returns
 * undefined if the game or the token is unknown.
 * @param {string} gameId
 * @param {string} [token]
 * @returns {Promise<import("../types.js").View | undefined>}
 */
export async function viewAs(gameId, token) {
  try {
    return await request("GET", `api/games/${gameId}`, { token: token ?? null });
  } catch (error) {
    if (error instanceof ApiError && ["bad_token", "not_found"].includes(error.code)) return undefined;
    throw error;
  }
}

export const socketUrl = (/** @type {string} */ path) => pageUrl(path).replace(/^http/, "ws");

/** Returns 192 random bits for a token, an action's id or entropy. Plain HTTP has no `randomUUID`. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}
