/** Shows the private link that carries a seat to another device. Its secret is in the fragment. */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { endLinkButton, openDeviceLink } from "../player/links.js";
import { seatFragment } from "../storage/seats.js";
import { openDialog, toastError } from "../ui/dialog.js";
import { el, loadStyles } from "../ui/dom.js";
import { secretLink } from "./copy.js";
import { qrCode } from "./qr.js";
import { reachRemark, sharedUrl } from "./reach.js";

/** @typedef {import("../storage/seats.js").Seat} Seat */

/**
 * Offers a player the device link for all their games, with a button for a link to this game alone.
 * @param {Seat} seat
 */
async function offerAllGames(seat) {
  async function onclick() {
    try {
      const { token } = await request("POST", `api/games/${seat.id}/link`);
      dialog.close();
      await openSeatLink({ ...seat, token }, { lending: true });
    } catch (error) {
      toastError(error);
    }
  }

  const dialog = await openDeviceLink({
    remark: reachRemark(),
    actions: [el("button", { class: "button quiet", onclick }, t("player.device.one_game"))],
  });
}

/**
 * @param {Seat} seat
 * @param {{why?: string, lending?: boolean}} [options]
 *   `why` says why to keep the link. With `lending`, the player has just made it for one game.
 */
export async function openSeatLink(seat, { why, lending } = {}) {
  if (!seat.token) return offerAllGames(seat).catch(toastError);
  await loadStyles("css/pages/sharing.css");
  const url = sharedUrl(seat.id) + seatFragment(seat);
  const link = secretLink(url, { warning: t("seat.warning"), label: t("seat.link"), copy: t("seat.copy") });
  // The QR code is hidden until it is asked for, because any camera in the room could read it.
  const code = el("details", { class: "seat-qr" }, el("summary", {}, t("seat.show_qr")));
  code.addEventListener("toggle", () => code.append(qrCode(url, t("seat.qr"))), { once: true });
  const done = el(
    "button",
    { type: "button", class: "button", onclick: () => dialog.close() },
    t("seat.done"),
  );
  const dialog = openDialog({
    title: why ? t("seat.keep") : t("seat.title"),
    className: "seat-link",
    content: [
      (why || lending) && el("p", {}, why ?? t("seat.lent")),
      el("div", { class: "notice danger secret" }, ...link, code),
      reachRemark(),
    ],
    actions: lending ? [endLinkButton(seat.id), done] : [done],
  });
}
