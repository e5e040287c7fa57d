/** Offers the links that bring a player's games to another device: one for ten minutes, and one to keep. */

import { t } from "../i18n.js";
import { randomId, request } from "../net/api.js";
import { follow } from "../net/live.js";
import { secretLink } from "../sharing/copy.js";
import { qrCode } from "../sharing/qr.js";
import { errorNotice, openDialog, toast, toastError } from "../ui/dialog.js";
import { el, icon, loadStyles } from "../ui/dom.js";
import { moveSeats } from "./moving-seats.js";

/** @import { Child } from "../ui/dom.js" */

const CODE_MS = 600_000;

/** @returns {Promise<import("../net/wire.js").DeviceList>} */
export const fetchDevices = () => request("GET", "api/me/devices");

/**
 * @param {string} label
 * @param {string} url
 * @param {Child[]} more
 */
function secret(label, url, ...more) {
  const link = secretLink(url, { warning: t("player.link.warning"), label, copy: t("player.link.copy") });
  return el("div", { class: "notice danger secret player-secret" }, ...link, ...more);
}

/**
 * Shows a link that adds a device. The dialog closes by itself once the device has been added.
 * @param {{remark?: Node, actions?: Node[]}} [options]
 */
export async function openDeviceLink({ remark, actions = [] } = {}) {
  await moveSeats();
  const [link, { devices }] = await Promise.all([
    request("POST", "api/me/codes"),
    fetchDevices(),
    loadStyles("css/pages/sharing.css"),
  ]);
  const { url } = link;
  const box = secret(t("player.device.link"), url, qrCode(url, t("player.device.qr")));
  const expiry = setTimeout(() => box.replaceChildren(el("p", {}, t("player.device.expired"))), CODE_MS);
  const stop = follow("me", async () => {
    const now = await fetchDevices().catch(() => undefined);
    if (!dialog.open || !now?.devices.some(({ id }) => !devices.some((before) => before.id === id))) return;
    dialog.close();
    toast(t("player.device.added"));
  });
  const dialog = openDialog({
    title: t("player.device.add"),
    className: "seat-link",
    content: [el("p", {}, t("player.device.how")), box, remark],
    actions: [...actions, el("button", { class: "button", onclick: () => dialog.close() }, t("seat.done"))],
    onClose() {
      clearTimeout(expiry);
      stop();
    },
  });
  return dialog;
}

/** @param {string} url */
function downloadLink(url) {
  const text = `${t("app.name")}: ${t("player.recovery")}\n\n${url}\n\n${t("player.recovery.how")}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  return el(
    "a",
    { class: "button", href, download: "gamble-chess-recovery.txt" },
    icon("download"),
    t("player.recovery.file"),
  );
}

/**
 * Offers a recovery link. It is made only on a press, because it ends the previous link.
 * @param {{replaces?: boolean, onClose?: () => void}} [options]
 */
export async function openRecovery({ replaces, onClose } = {}) {
  await loadStyles("css/pages/sharing.css");
  const code = randomId();
  const make = el(
    "button",
    { class: "button primary", autofocus: true },
    icon("shield"),
    t("player.recovery.make"),
  );
  const problem = errorNotice();
  const offer = el(
    "div",
    { class: "recovery-offer" },
    replaces && el("p", { class: "notice warning" }, t("player.recovery.replaces")),
    make,
    problem.element,
  );
  const done = el("button", { class: "button", onclick: () => dialog.close() }, t("player.later"));
  make.addEventListener("click", async () => {
    try {
      await moveSeats();
      const { url } = await request("POST", "api/me/recovery", { body: { code } });
      offer.replaceChildren(secret(t("player.recovery"), url, downloadLink(url)));
      offer.querySelector("button")?.focus();
      done.textContent = t("seat.done");
    } catch (error) {
      problem.show(error);
    }
  });
  const dialog = openDialog({
    title: t("player.recovery"),
    className: "seat-link",
    content: [el("p", {}, t("player.recovery.how")), offer],
    actions: [done],
    onClose,
  });
}

/**
 * Makes a button that ends the links to the player's seat in one game.
 * @param {string} gameId
 */
export function endLinkButton(gameId) {
  async function onclick() {
    try {
      await request("DELETE", `api/games/${gameId}/link`);
      button.closest("dialog")?.close();
      toast(t("seat.end.done"));
    } catch (error) {
      toastError(error);
    }
  }

  const button = el(
    "button",
    { type: "button", class: "button quiet", onclick },
    icon("trash"),
    t("seat.end"),
  );
  return button;
}
