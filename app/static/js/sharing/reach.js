/** Tells under which address others reach this server, and what its host can do if they cannot. */

import { t } from "../i18n.js";
import { load, store } from "../storage/storage.js";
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

/**
 * Returns the game's address for other devices.
 * @param {string} gameId
 */
export function sharedUrl(gameId) {
  const tunnel = reach !== "world" && load(`tunnel:${gameId}`);
  return tunnel ? `${tunnel}${document.documentElement.dataset.root}/g/${gameId}` : `${site}/g/${gameId}`;
}

/**
 * Tells any player how far the game's address reaches. Returns undefined on a public server.
 * @param {string} gameId
 */
export function reachRemark(gameId) {
  if (reach === "world" || load(`tunnel:${gameId}`)) return undefined;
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

/** @param {string} text It holds an address, perhaps with the rest of the line that it was printed in. */
function originIn(text) {
  try {
    return new URL(text.match(/https?:\/\/[^\s|/]+\.[^\s|/]+/i)?.[0] ?? "").origin;
  } catch {
    return undefined;
  }
}

/**
 * Tells the host how far the link reaches, and how to make it reach further. Returns undefined on a public
 * server.
 * @param {string} gameId
 * @param {() => void} onChange It is called when `sharedUrl` has changed.
 */
export function reachNotice(gameId, onChange) {
  if (reach === "world") return undefined;
  const verdict = el("p", { class: "reach-verdict", role: "status" });
  const problem = el("small", { role: "alert" });
  const address = el("input", { inputmode: "url", placeholder: "https://", value: load(`tunnel:${gameId}`) });
  const notice = el(
    "div",
    { class: "notice reach" },
    verdict,
    reach === "device" &&
      el(
        "details",
        {},
        el("summary", {}, t("reach.lan")),
        el("p", {}, t("reach.lan_how")),
        command("gamble-chess serve --lan"),
      ),
    el(
      "details",
      {},
      el("summary", {}, t("reach.tunnel")),
      el("p", {}, t("reach.tunnel_how")),
      command(`cloudflared tunnel --url http://localhost:${port}`),
      el("label", { class: "field" }, t("reach.tunnel_address"), address),
      problem,
    ),
  );

  function judge() {
    const tunnelled = Boolean(load(`tunnel:${gameId}`));
    notice.classList.toggle("warning", !tunnelled && reach === "device");
    const words = tunnelled ? t("reach.tunnel_used") : t(`reach.${reach}`);
    verdict.replaceChildren(icon(tunnelled ? "check" : "warning"), words);
  }

  let typing = 0;
  address.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      const origin = originIn(address.value);
      problem.textContent = origin || !address.value ? "" : t("reach.tunnel_invalid");
      store(`tunnel:${gameId}`, origin ?? "");
      judge();
      onChange();
    }, 300);
  });
  judge();
  return notice;
}
