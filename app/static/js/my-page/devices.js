/**
 * Shows the player's name, devices and recovery link on their own page.
 * @import { DeviceList, DeviceView, Summary } from "../net/wire.js"
 */

import { dateText, t } from "../i18n.js";
import { isErasing } from "../moderation/own-page.js";
import { playerName } from "../naming.js";
import { request } from "../net/api.js";
import { follow } from "../net/live.js";
import { endLinkButton, fetchDevices, openDeviceLink, openRecovery } from "../player/links.js";
import { lacksPlayer, rememberPlayer } from "../player/me.js";
import { askForName } from "../player/rename.js";
import { reachRemark } from "../sharing/reach.js";
import { confirmDialog, toastError } from "../ui/dialog.js";
import { byId, el, icon, pageUrl, required } from "../ui/dom.js";
import { updateRows } from "../ui/redraw.js";

const labelOf = (/** @type {DeviceView} */ device) => device.label || t("me.device.program");

let name = "";
/** @type {DeviceList} */
let listed = { devices: [] };

/** @param {DeviceView} device */
async function removeDevice(device) {
  const locksOut = listed.devices.length === 1 && !listed.recovery_at;
  const text = locksOut
    ? t("me.remove.last")
    : device.current
      ? t("me.remove.current")
      : t("me.remove.elsewhere");
  const title = t("me.remove.title", { label: labelOf(device) });
  if (!(await confirmDialog({ title, text, confirm: t("me.remove"), danger: true }))) return;
  await request("DELETE", `api/me/devices/${device.id}`);
  if (device.current) location.assign(pageUrl(""));
  else await refresh();
}

/** @param {DeviceView} device */
function deviceRow(device) {
  const added = t(`me.device.added.${device.added_by}`, { date: dateText(device.created_at) });
  const onclick = () => removeDevice(device).catch(toastError);
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("strong", {}, labelOf(device)),
      " ",
      device.current && el("span", { class: "badge primary" }, t("me.device.current")),
      el(
        "small",
        { class: "muted" },
        added,
        !device.current && ` · ${t("me.device.seen", { date: dateText(device.seen_at) })}`,
      ),
    ),
    el("button", { class: "button quiet", onclick }, icon("trash"), t("me.remove")),
  );
}

/** @param {Summary} game */
function linkRow({ id, players }) {
  const names = [playerName(players, "white"), playerName(players, "black")].join(" – ");
  const game = el("a", { href: pageUrl(`g/${id}`) }, names);
  const what = el("small", { class: "muted" }, t("me.device.link"));
  return el("li", {}, el("div", {}, el("strong", {}, game), what), endLinkButton(id));
}

async function refresh() {
  try {
    const [player, devices] = await Promise.all([request("GET", "api/me"), fetchDevices()]);
    name = rememberPlayer(player).name;
    listed = devices;
  } catch (error) {
    if (lacksPlayer(error)) return isErasing() || location.reload();
    throw error;
  }
  byId("own-name").textContent = name || t("player.nameless");
  const devices = [...listed.devices].sort((a, b) => a.created_at - b.created_at);
  updateRows(required("#devices ul", HTMLElement), [
    ...devices.map(deviceRow),
    ...(listed.linked_games ?? []).map(linkRow),
  ]);
  const { recovery_at: madeAt, admin_links: links = [] } = listed;
  byId("recovery-state").textContent = madeAt
    ? t("me.recovery.made", { date: dateText(madeAt) })
    : t("me.recovery.none");
  updateRows(
    byId("admin-links"),
    links.map(({ status, created_at }) =>
      el("p", { class: "notice warning" }, t(`me.admin_link.${status}`, { date: dateText(created_at) })),
    ),
  );
}

export function showDevices() {
  byId("rename").addEventListener("click", () => askForName(name));
  byId("add-device").addEventListener("click", () =>
    openDeviceLink({ remark: reachRemark() }).catch(toastError),
  );
  byId("recovery").addEventListener("click", () =>
    openRecovery({ replaces: Boolean(listed.recovery_at) }).catch(toastError),
  );
  follow("me", () => refresh().catch(toastError));
  return refresh().catch(toastError);
}
