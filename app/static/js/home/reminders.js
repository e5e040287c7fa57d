/** Reminds a player to save a recovery link, and tells them if the admin has made one. */

import { dateText, t } from "../i18n.js";
import { fetchDevices, openRecovery } from "../player/links.js";
import { mayHavePlayer } from "../player/me.js";
import { inWebview } from "../player/webview.js";
import { load, store } from "../storage/storage.js";
import { el, pageUrl, required } from "../ui/dom.js";

const ASKED_AGAIN_MS = 30 * 24 * 3600_000;

let shown = "";

/**
 * @param {string} key The time of the reminder's dismissal is stored under it.
 * @param {string} text
 * @param {HTMLElement} action
 * @param {string} dismissal
 */
function reminder(key, text, action, dismissal) {
  const onclick = () => {
    store(key, Date.now());
    notice.remove();
  };
  const buttons = el(
    "div",
    { class: "actions" },
    action,
    el("button", { class: "button quiet", onclick }, dismissal),
  );
  const notice = el("div", { class: "notice warning reminder" }, el("p", {}, text), buttons);
  return notice;
}

/** @param {import("../player/game-list.js").Listed[]} games */
export async function showReminders(games) {
  const listed = mayHavePlayer() ? await fetchDevices().catch(() => undefined) : undefined;
  const adminAt = listed?.admin_links?.[0]?.created_at;
  const ofAdmin = adminAt && !load(`admin-link-${adminAt}`);
  const somethingToLose = games.some((game) => inWebview || game.turn_number > 2 || game.result?.winner);
  const offer =
    listed &&
    !listed.recovery_at &&
    somethingToLose &&
    Date.now() - (load("recovery-home") ?? 0) > ASKED_AGAIN_MS;
  if (shown === `${ofAdmin && adminAt} ${offer}`) return;
  shown = `${ofAdmin && adminAt} ${offer}`;

  const notices = [];
  if (ofAdmin) {
    const text = t("home.admin_link", { date: dateText(adminAt) });
    const look = el("a", { class: "button", href: pageUrl("me") }, t("me.title"));
    notices.push(reminder(`admin-link-${adminAt}`, text, look, t("app.close")));
  }
  if (offer) {
    const make = el("button", { class: "button", onclick: () => openRecovery() }, t("home.recovery.save"));
    notices.push(
      reminder(
        "recovery-home",
        inWebview ? t("player.webview") : t("home.recovery"),
        make,
        t("player.later"),
      ),
    );
  }
  required("#reminders", HTMLElement).replaceChildren(...notices);
}
