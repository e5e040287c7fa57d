/** Asks once to keep a link, in a game of days or in a messenger, where the browser may forget the seat. */

import { t } from "../i18n.js";
import { offerRecovery } from "../player/links.js";
import { inWebview } from "../player/webview.js";
import { load, store } from "../storage/storage.js";
import { el } from "../ui/dom.js";
import { pushControl } from "./push.js";
import { openSeatLink } from "./seat-link.js";

/**
 * @param {{id: string}} view
 * @param {import("../storage/seats.js").Seat} seat
 */
export async function remindToKeep(view, seat) {
  if (document.querySelector("dialog.seat-link")) return;
  if (load(`reminded:${view.id}`) || (!seat.token && load("recovery-table"))) return;
  if (!seat.token && inWebview) return offerRecovery("table", { why: t("player.webview") });
  const extra = el("section", {}, el("h3", {}, t("push.open")), pushControl(seat));
  if (!seat.token) return offerRecovery("table", { why: t("player.slow"), extra });
  await openSeatLink(seat, { why: t("seat.slow"), extra, onClose: () => store(`reminded:${view.id}`, true) });
}
