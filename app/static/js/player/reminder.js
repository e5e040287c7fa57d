/** Reminds a player, in one line that they can close, to keep a way back to their games. */

import { t } from "../i18n.js";
import { load, store } from "../storage/storage.js";
import { el, icon } from "../ui/dom.js";
import { fetchDevices, openRecovery } from "./links.js";
import { inWebview } from "./webview.js";

const ASKED_AGAIN_MS = 30 * 24 * 3600_000;

/**
 * Returns the line, unless it has been closed within the last month.
 * @param {string} key The time of its closing is stored under this key.
 * @param {string} text
 * @param {HTMLElement} action
 */
export function reminder(key, text, action) {
  if (Date.now() - Number(load(key) ?? 0) < ASKED_AGAIN_MS) return undefined;
  const onclick = () => {
    store(key, Date.now());
    line.remove();
  };
  const close = el(
    "button",
    { class: "button quiet icon-only", "aria-label": t("player.later"), onclick },
    icon("close"),
  );
  const line = el("div", { class: "notice warning reminder" }, el("p", {}, text, " ", action), close);
  return line;
}

/**
 * Returns the line that offers a recovery link, if the player has none.
 * @param {import("../net/wire.js").DeviceList} devices
 */
export function recoveryReminder({ recovery_at }) {
  if (recovery_at) return undefined;
  const onClose = () =>
    fetchDevices().then(
      (now) => now.recovery_at && line?.remove(),
      () => {},
    );
  const offer = el("button", { onclick: () => openRecovery({ onClose }) }, t("player.recovery.get"));
  const line = reminder("recovery-home", inWebview ? t("player.webview") : t("player.recovery.why"), offer);
  return line;
}
