/**
 * Tells or asks the player when this browser's seat changes.
 * @import { Seat } from "../storage/seats.js"
 * @import { Color } from "../types.js"
 */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { openSeatLink } from "../sharing/seat-link.js";
import { dropToken, otherColor } from "../storage/seats.js";
import { confirmDialog, messageDialog } from "../ui/dialog.js";
import { pageUrl } from "../ui/dom.js";

/** @param {Color} own */
const colorNames = (own) => ({ own: t(`color.${own}`), other: t(`color.${otherColor(own)}`) });

export const warnOfStorage = (/** @type {Seat} */ seat) => openSeatLink(seat, { why: t("seat.no_storage") });
export const warnOfRemoval = () => messageDialog(t("seat.lost"), t("player.removed"));
export const warnOfDeadLink = () => messageDialog(t("seat.dead"), t("seat.dead_text"));
export const warnOfEndedLink = () => messageDialog(t("seat.ended"), t("seat.ended_text"));
export const warnOfOpponentsLink = (/** @type {Color} */ own) =>
  messageDialog(t("seat.opponents"), t("seat.opponents_text", colorNames(own)));

/**
 * @param {Color} lost
 * @param {Seat | undefined} kept
 */
export function warnOfLostSeat(lost, kept) {
  messageDialog(
    t("seat.lost"),
    kept ? t("seat.lost_one", colorNames(otherColor(lost))) : t("seat.lost_text"),
  );
}

/**
 * Gives a lent seat back: the link ends, and this browser forgets it.
 * @param {Seat} seat
 */
export async function askToLeave({ id, token }) {
  const confirm = t("seat.leave");
  if (!(await confirmDialog({ title: t("seat.leave.title"), text: t("seat.leave.text"), confirm }))) return;
  // The token is forgotten first, so that the seat leaves this device even if the server cannot be reached.
  dropToken(id, token);
  const leave = () => location.assign(pageUrl(""));
  const error = await request("DELETE", `api/games/${id}/link`, { token }).then(() => undefined, Object);
  if (!error || error.code === "bad_token") leave();
  else messageDialog(t("seat.lost"), t("seat.leave.failed"), leave);
}
