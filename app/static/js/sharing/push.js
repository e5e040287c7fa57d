/** Opting in to Web Push, per game and device. */

import { ApiError, request } from "../api.js";
import { openDialog } from "../dialog.js";
import { el, icon, pageUrl } from "../dom.js";
import { errorText, language, t } from "../i18n.js";
import { load, remove, store } from "../storage.js";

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
async function enable({ id, token }) {
  if ((await Notification.requestPermission()) !== "granted") return;
  const { endpoint, keys } = (await subscription()).toJSON();
  await request("POST", `api/games/${id}/push`, { token, body: { endpoint, keys, language } });
  store(`push:${id}`, endpoint);
}

/** @param {Seat} seat */
async function disable({ id, token }) {
  await request("POST", `api/games/${id}/push/stop`, { token, body: { endpoint: load(`push:${id}`) } });
  remove(`push:${id}`);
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
  const state = el("p", { role: "status" });
  const button = el("button", { type: "button", class: "button" });
  const isOn = () => !obstacle() && Notification.permission === "granted" && Boolean(load(`push:${seat.id}`));

  /** @param {string} [failure] */
  function show(failure) {
    state.textContent = obstacle() ?? failure ?? (isOn() ? t("push.on") : t("push.off"));
    button.replaceChildren(icon("bell"), isOn() ? t("push.disable") : t("push.enable"));
    button.hidden = Boolean(obstacle());
    button.ariaDisabled = null;
  }

  button.addEventListener("click", () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    (isOn() ? disable : enable)(seat).then(
      () => show(),
      (error) => show(failureText(error)),
    );
  });
  show();
  return el("div", { class: "push-control" }, state, button);
}

/** @param {Seat} seat */
export function openPushDialog(seat) {
  openDialog({ title: t("push.open"), content: [pushControl(seat)] });
}
