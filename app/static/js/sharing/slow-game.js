/** Browsers forget stored data, so a game of days asks its players once to keep their link. */

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { load, store } from "../storage.js";
import { pushControl } from "./push.js";
import { openSeatLink } from "./seat-link.js";

/**
 * @param {{id: string}} view
 * @param {import("../seats.js").Seat} seat
 */
export async function remindOfSlowGame(view, seat) {
  if (load(`reminded:${view.id}`)) return;
  await openSeatLink(seat, {
    why: t("seat.slow"),
    extra: el("section", {}, el("h3", {}, t("push.open")), pushControl(seat)),
    onClose: () => store(`reminded:${view.id}`, true),
  });
}
