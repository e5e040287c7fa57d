/** Tells under which address others reach this server, and what its host can do if they cannot. */

import { t } from "../i18n.js";
import { el, icon, required } from "../ui/dom.js";
import { copyButton } from "./copy.js";

/** These come from `game.html`. `reach` is `device`, `network` or `world`. */
const { site = "", reach, port, onServer } = required("main", HTMLElement).dataset;

/**
 * Returns the game's loopback address, if this browser is on the server's computer but uses another address.
 */
export function addressOnServer(/** @type {string} */ gameId) {
  if (onServer === undefined) return undefined;
  return `http://127.0.0.1:${port}${document.documentElement.dataset.root}/g/${gameId}`;
}

/** @param {string} path It starts below the site's root. The address is the one at which others reach it. */
export const siteUrl = (path) => `${site}/${path}`;

/** Returns the game's address for other devices. */
export const sharedUrl = (/** @type {string} */ gameId) => siteUrl(`g/${gameId}`);

/** Tells any player how far the server's address reaches. Returns undefined on a public server. */
export function reachRemark() {
  if (reach === "world") return undefined;
  return el(
    "p",
    { class: "muted reach-remark" },
    t(`reach.${reach}`),
    " ",
    reach === "device" && t("reach.lan_hint"),
  );
}

/** @param {string} line */
function command(line) {
  return el(
    "div",
    { class: "command" },
    el("code", {}, line),
    copyButton(() => line),
  );
}

/**
 * Tells the host how far the link reaches, and how to make it reach further. Returns undefined on a public
 * server.
 */
export function reachNotice() {
  if (reach === "world") return undefined;
  const way = (/** @type {"lan" | "share"} */ flag) =>
    el(
      "details",
      {},
      el("summary", {}, t(`reach.${flag}`)),
      el("p", {}, t("reach.how")),
      command(`gamble-chess serve --${flag}`),
    );
  return el(
    "div",
    { class: reach === "device" ? "notice reach warning" : "notice reach" },
    el("p", { class: "reach-verdict", role: "status" }, icon("warning"), t(`reach.${reach}`)),
    reach === "device" && way("lan"),
    way("share"),
  );
}
