/** Opting in to Web Push, per game and device. */

import { ApiError, request } from "../api.js";
import { openDialog } from "../dialog.js";
import { el, icon, pageUrl } from "../dom.js";
import { errorText, language, t } from "../i18n.js";
import { seatFor } from "../seats.js";
import { keysStarting, load, remove, store } from "../storage.js";

/** @typedef {import("../seats.js").Seat} Seat */

function obstacle() {
  if (!isSecureContext) return t("push.needs_https");
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker))
    return t("push.missing");
  return Notification.permission === "denied" ? t("push.denied") : undefined;
}

/** The browser's subscription for this server's key. */
async function subscription() {
  await navigator.serviceWorker.register(pageUrl("service-worker.js"));
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await request("GET", "api/push/key");
  const options = { userVisibleOnly: true, applicationServerKey: key };
  try {
    return await pushManager.subscribe(options);
  } catch (error) {
    // It was made for another key: the server has a new database.
    if (Object(error).name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  }
}

/** @param {Seat} seat */
async function subscribe({ id, token }) {
  const { endpoint, keys } = (await subscription()).toJSON();
  await request("POST", `api/games/${id}/push`, { token, body: { endpoint, keys, language } });
  store(`push:${id}`, endpoint);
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
  const keys = keysStarting("push:").filter((key) => load(key) === endpoint);
  await Promise.allSettled(keys.flatMap((key) => seatFor(key.slice("push:".length)) ?? []).map(subscribe));
}

/** @param {Seat} seat */
async function enable(seat) {
  if ((await Notification.requestPermission()) !== "granted") return;
  const earlier = load(`push:${seat.id}`);
  if (earlier) await renew(earlier);
  await subscribe(seat);
}

/** @param {Seat} seat */
async function disable({ id, token }) {
  await request("POST", `api/games/${id}/push/stop`, { token, body: { endpoint: load(`push:${id}`) } });
  remove(`push:${id}`);
}

/**
 * Only the server knows whether the push service has dropped a subscription.
 * @param {Seat} seat
 * @returns {Promise<"on" | "off" | "ended">}
 */
async function stateOf({ id, token }) {
  const endpoint = load(`push:${id}`);
  if (!endpoint || obstacle()) return "off";
  if (Notification.permission !== "granted") return "ended";
  const { active } = await request("POST", `api/games/${id}/push/status`, { token, body: { endpoint } });
  return active ? "on" : "ended";
}

/** @param {unknown} error */
function failureText(error) {
  if (!(error instanceof ApiError)) return t("push.failed");
  return error.code === "invalid_request" ? t("push.unknown_service") : errorText(error);
}

/**
 * The switch, or why there is none.
 * @param {Seat} seat
 */
export function pushControl(seat) {
  const status = el("p", { role: "status" }, t("push.checking"));
  const button = el("button", { type: "button", class: "button" }, icon("bell"), t("push.enable"));
  let on = false;

  /** @param {(seat: Seat) => Promise<void>} [change] */
  async function update(change) {
    button.setAttribute("aria-disabled", "true");
    try {
      await change?.(seat);
      const state = await stateOf(seat);
      on = state === "on";
      status.textContent = obstacle() ?? t(`push.${state}`);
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
