/**
 * What a player is told and asked when this browser's seat changes.
 * @import { Color, Seat } from "../seats.js"
 */

import { request } from "../api.js";
import { confirmDialog, openDialog } from "../dialog.js";
import { el, pageUrl } from "../dom.js";
import { t } from "../i18n.js";
import { dropToken, otherColor } from "../seats.js";
import { openSeatLink } from "../sharing/seat-link.js";

/** @param {Color} own */
const colorNames = (own) => ({ own: t(`color.${own}`), other: t(`color.${otherColor(own)}`) });

/** @param {Seat} seat */
export function warnOfStorage(seat) {
  return openSeatLink(seat, { why: t("seat.no_storage") });
}

export function warnOfRemoval() {
  openDialog({ title: t("seat.lost"), content: [el("p", {}, t("player.removed"))] });
}

export function warnOfDeadLink() {
  openDialog({ title: t("seat.dead"), content: [el("p", {}, t("seat.dead_text"))] });
}

/**
 * @param {Color} lost
 * @param {Seat | undefined} kept
 */
export function warnOfLostSeat(lost, kept) {
  const text = kept ? t("seat.lost_one", colorNames(otherColor(lost))) : t("seat.lost_text");
  openDialog({ title: t("seat.lost"), content: [el("p", {}, text)] });
}

export function warnOfEndedLink() {
  openDialog({ title: t("seat.ended"), content: [el("p", {}, t("seat.ended_text"))] });
}

/** @param {Color} own */
export function warnOfOpponentsLink(own) {
  openDialog({
    title: t("seat.opponents"),
    content: [el("p", {}, t("seat.opponents_text", colorNames(own)))],
  });
}

/**
 * Gives a lent seat back: the link ends, and this browser forgets it.
 * @param {Seat} seat
 */
export async function askToLeave({ id, token }) {
  const confirm = t("seat.leave");
  if (!(await confirmDialog({ title: t("seat.leave.title"), text: t("seat.leave.text"), confirm }))) return;
  // Forgotten first, so that the seat leaves this device even if the server cannot be reached.
  dropToken(id, token);
  const leave = () => location.assign(pageUrl(""));
  const error = await request("DELETE", `api/games/${id}/link`, { token }).then(() => undefined, Object);
  if (!error || error.code === "bad_token") leave();
  else openDialog({ title: t("seat.lost"), content: [el("p", {}, t("seat.leave.failed"))], onClose: leave });
}
