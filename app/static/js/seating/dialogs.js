/**
 * What a player is told and asked when this browser's seat changes.
 * @import { Color, Seat } from "../seats.js"
 */

import { confirmDialog, openDialog } from "../dialog.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { dropToken, otherColor, saveSeat, takeSeat, tokenFor } from "../seats.js";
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

/**
 * @param {string} gameId
 * @param {Color} color the opponent's
 * @param {string} token
 */
export async function askToPlayBoth(gameId, color, token) {
  const own = otherColor(color);
  const question = { title: t("seat.both.title"), text: t("seat.both.text", colorNames(own)) };
  if (!(await confirmDialog({ ...question, confirm: t("seat.both.confirm") }))) return;
  saveSeat({ ...takeSeat(gameId, color, token), own });
  location.reload();
}

/**
 * Undoes `askToPlayBoth`.
 * @param {Seat} seat
 */
export async function askToPlayOne(seat) {
  if (!seat.own) return;
  const names = colorNames(seat.own);
  const confirm = t("seat.single", names);
  if (!(await confirmDialog({ title: confirm, text: t("seat.single.text", names), confirm }))) return;
  dropToken(seat.id, tokenFor(seat, otherColor(seat.own)));
  location.reload();
}
