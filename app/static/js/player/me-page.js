/**
 * The player's own page: name, devices, the recovery link and notifications.
 * @import { DeviceList, DeviceView, Summary } from "../net/wire.js"
 */

import { request } from "../api.js";
import { confirmDialog, toast } from "../dialog.js";
import { el, icon, pageUrl, required } from "../dom.js";
import { askForLink } from "../home/open-link.js";
import { errorText, language, t } from "../i18n.js";
import { isErasing } from "../moderation/own-page.js";
import { playerName } from "../naming.js";
import { follow } from "../net/live.js";
import { pushControl } from "../sharing/push.js";
import { reachRemark } from "../sharing/reach.js";
import { arrivalPanel } from "./arrival.js";
import { endLinkButton, fetchDevices, openDeviceLink, openRecovery } from "./links.js";
import { lacksPlayer, rememberPlayer } from "./me.js";
import { askForName } from "./rename.js";

const part = (/** @type {string} */ id) => required(`#${id}`, HTMLElement);
const dateOf = (/** @type {number} */ time) =>
  new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
const labelOf = (/** @type {DeviceView} */ device) => device.label || t("me.device.program");

let name = "";
/** @type {DeviceList} */
let listed = { devices: [] };

/** @param {() => unknown} task */
const reporting = (task) => async () => {
  try {
    await task();
  } catch (error) {
    toast(errorText(error));
  }
};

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
  const added = t(`me.device.added.${device.added_by}`, { date: dateOf(device.created_at) });
  const onclick = reporting(() => removeDevice(device));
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
        !device.current && ` · ${t("me.device.seen", { date: dateOf(device.seen_at) })}`,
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

/**
 * An unchanged list keeps its elements, and with them the keyboard's focus.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
function refill(list, rows) {
  if (
    rows.length !== list.children.length ||
    rows.some((row, place) => !row.isEqualNode(list.children[place]))
  )
    list.replaceChildren(...rows);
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
  part("own-name").textContent = name || t("player.nameless");
  const devices = [...listed.devices].sort((a, b) => a.created_at - b.created_at);
  refill(part("devices"), [...devices.map(deviceRow), ...(listed.linked_games ?? []).map(linkRow)]);
  const { recovery_at: madeAt, admin_links: links = [] } = listed;
  part("recovery-state").textContent = madeAt
    ? t("me.recovery.made", { date: dateOf(madeAt) })
    : t("me.recovery.none");
  refill(
    part("admin-links"),
    links.map(({ status, created_at }) =>
      el("p", { class: "notice warning" }, t(`me.admin_link.${status}`, { date: dateOf(created_at) })),
    ),
  );
}

function showSettings() {
  part("rename").addEventListener("click", () => askForName(name));
  part("add-device").addEventListener(
    "click",
    reporting(() => openDeviceLink({ remark: reachRemark("") })),
  );
  part("recovery").addEventListener(
    "click",
    reporting(() => openRecovery({ replaces: Boolean(listed.recovery_at) })),
  );
  part("notifications").append(pushControl());
  follow("me", reporting(refresh));
  reporting(refresh)();
}

const code = location.hash.match(/^#code=([\w-]*)/)?.[1];
addEventListener("hashchange", () => location.hash.startsWith("#code=") && location.reload());
document.querySelector("#open-link")?.addEventListener("click", askForLink);
if (code !== undefined) {
  part("me").replaceChildren();
  arrivalPanel(code).then((panel) => part("me").replaceChildren(panel));
} else if (document.querySelector("#devices")) showSettings();
