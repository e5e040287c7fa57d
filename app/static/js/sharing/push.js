/** Switches Web Push on and off, for all of a player's games, or for one seat on a token. */

import { errorText, language, t } from "../i18n.js";
import { ApiError, request } from "../net/api.js";
import { allSeats } from "../storage/seats.js";
import { load, remove, store } from "../storage/storage.js";
import { openDialog } from "../ui/dialog.js";
import { el, icon, pageUrl } from "../ui/dom.js";

/** @typedef {import("../storage/seats.js").Seat} Seat */
/** @typedef {{path: string, key: string, token?: string}} Scope Its endpoint is stored under `key`. */

/** @type {Scope} */
const ALL_GAMES = { path: "api/me/push", key: "push-all" };

/**
 * @param {Seat} [seat]
 * @returns {Scope}
 */
const scopeOf = (seat) =>
  seat?.token ? { path: `api/games/${seat.id}/push`, key: `push:${seat.id}`, token: seat.token } : ALL_GAMES;

function obstacle() {
  if (!isSecureContext) return t("push.needs_https");
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker))
    return t("push.missing");
  return Notification.permission === "denied" ? t("push.denied") : undefined;
}

/** Returns the browser's subscription for this server's key. */
async function subscription() {
  await navigator.serviceWorker.register(pageUrl("service-worker.js"));
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await request("GET", "api/push/key");
  const options = { userVisibleOnly: true, applicationServerKey: key };
  try {
    return await pushManager.subscribe(options);
  } catch (error) {
    // The existing subscription was made for another key, because the server has a new database.
    if (Object(error).name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  }
}

/** @param {Scope} scope */
async function subscribe({ path, key, token }) {
  const { endpoint, keys } = (await subscription()).toJSON();
  await request("POST", path, { token, body: { endpoint, keys, language } });
  store(key, endpoint);
}

/**
 * Replaces a subscription that the push service has dropped, for each game that used it. The browser may
 * not know yet, and would hand out the same one again.
 * @param {string} endpoint
 */
async function renew(endpoint) {
  const current = await subscription();
  if (current.toJSON().endpoint === endpoint) await current.unsubscribe();
  await subscription();
  const scopes = [ALL_GAMES, ...allSeats().map(scopeOf)];
  await Promise.allSettled(scopes.filter(({ key }) => load(key) === endpoint).map(subscribe));
}

/** @param {Scope} scope */
async function enable(scope) {
  if ((await Notification.requestPermission()) !== "granted") return;
  const earlier = load(scope.key);
  if (earlier) await renew(earlier);
  await subscribe(scope);
}

/** @param {Scope} scope */
async function disable({ path, key, token }) {
  await request("POST", `${path}/stop`, { token, body: { endpoint: load(key) } });
  remove(key);
}

/**
 * Asks the server for the state, because only the server knows whether the push service has dropped a
 * subscription.
 * @param {Scope} scope
 * @returns {Promise<"on" | "off" | "ended">}
 */
async function stateOf({ path, key, token }) {
  if (obstacle()) return "off";
  const asked = load(key);
  if (Notification.permission !== "granted") return asked ? "ended" : "off";
  // Safari wipes a script's storage, and keeps the subscription.
  const endpoint =
    asked ??
    (await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription())?.endpoint;
  if (!endpoint) return "off";
  const { active } = await request("POST", `${path}/status`, { token, body: { endpoint } });
  if (active) store(key, endpoint);
  return active ? "on" : asked ? "ended" : "off";
}

/**
 * Replaces a seat's subscription by the player's, since the seat's could not be ended without its token.
 * @param {Seat} seat
 */
export async function extendToAllGames(seat) {
  const scope = scopeOf(seat);
  if ((await stateOf(scope)) === "on") await subscribe(ALL_GAMES);
  await disable(scope);
}

/** @param {unknown} error */
function failureText(error) {
  if (!(error instanceof ApiError)) return t("push.failed");
  return error.code === "invalid_request" ? t("push.unknown_service") : errorText(error);
}

/**
 * Makes the switch for notifications, or a line that says why there is none.
 * @param {Seat} [seat]
 */
export function pushControl(seat) {
  const scope = scopeOf(seat);
  const status = el("p", { role: "status" }, t("push.checking"));
  const button = el("button", { type: "button", class: "button" }, icon("bell"), t("push.enable"));
  let on = false;

  /** @param {(scope: Scope) => Promise<void>} [change] */
  async function update(change) {
    button.setAttribute("aria-disabled", "true");
    try {
      await change?.(scope);
      const state = await stateOf(scope);
      on = state === "on";
      status.textContent = obstacle() ?? (scope.token ? t(`push.${state}`) : t(`player.push.${state}`));
    } catch (error) {
      status.textContent = obstacle() ?? failureText(error);
    }
    button.replaceChildren(icon("bell"), on ? t("push.disable") : t("push.enable"));
    button.hidden = Boolean(obstacle());
    button.removeAttribute("aria-disabled");
  }

  button.addEventListener(
    "click",
    () => button.hasAttribute("aria-disabled") || update(on ? disable : enable),
  );
  update();
  return el("div", { class: "push-control" }, status, button);
}

/** @param {Seat} seat */
export function openPushDialog(seat) {
  openDialog({ title: t("push.open"), content: [pushControl(seat)] });
}
