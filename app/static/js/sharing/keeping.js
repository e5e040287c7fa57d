/** Reminds of keeping a link, in a game of days or in a messenger, where the browser may forget the seat. */

import { t } from "../i18n.js";
import { fetchDevices } from "../player/links.js";
import { recoveryReminder, reminder } from "../player/reminder.js";
import { el } from "../ui/dom.js";
import { openSeatLink } from "./seat-link.js";

/**
 * Returns the reminder's line, if one is due.
 * @param {import("../storage/seats.js").Seat} seat
 */
export async function reminderToKeep(seat) {
  if (!seat.token) return recoveryReminder(await fetchDevices());
  const offer = el("button", { onclick: () => openSeatLink(seat, { why: t("seat.slow") }) }, t("seat.keep"));
  return reminder(`reminded:${seat.id}`, t("player.recovery.why"), offer);
}
