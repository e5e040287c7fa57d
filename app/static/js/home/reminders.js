/** Reminds a player to save a recovery link, and tells them if the admin has made one. */

import { dateText, t } from "../i18n.js";
import { fetchDevices } from "../player/links.js";
import { mayHavePlayer } from "../player/me.js";
import { recoveryReminder, reminder } from "../player/reminder.js";
import { inWebview } from "../player/webview.js";
import { load } from "../storage/storage.js";
import { byId, el, pageUrl } from "../ui/dom.js";

let shown = "";

/** @param {import("../player/game-list.js").Listed[]} games */
export async function showReminders(games) {
  const listed = mayHavePlayer() ? await fetchDevices().catch(() => undefined) : undefined;
  const adminAt = listed?.admin_links?.[0]?.created_at;
  const hasMuchToLose = games.some(
    (game) => inWebview || game.time_control?.days || game.turn_number > 2 || game.result?.winner,
  );
  const content = JSON.stringify([adminAt, listed && hasMuchToLose, listed?.recovery_at]);
  if (content === shown) return;
  shown = content;
  const key = `admin-link-${adminAt}`;
  const look = el("a", { href: pageUrl("me#devices") }, t("me.devices"));
  const lines = [
    adminAt && !load(key) && reminder(key, t("home.admin_link", { date: dateText(adminAt) }), look),
    listed && hasMuchToLose && recoveryReminder(listed),
  ];
  byId("reminders").replaceChildren(...lines.filter((line) => line instanceof Node));
}
