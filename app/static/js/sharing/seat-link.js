/** The private link that carries a seat to another device. Its secret is in the fragment. */

import { openDialog } from "../dialog.js";
import { el, icon, loadStyles } from "../dom.js";
import { t } from "../i18n.js";
import { seatFragment } from "../seats.js";
import { copyButton, linkField } from "./copy.js";
import { qrCode } from "./qr.js";
import { reachRemark, sharedUrl } from "./reach.js";

/** @typedef {import("../seats.js").Seat} Seat */

/**
 * @param {Seat} seat
 * @param {{why?: string, extra?: Node, onClose?: () => void}} [options] `why` the player should keep it
 */
export async function openSeatLink(seat, { why, extra, onClose } = {}) {
  await loadStyles("css/pages/sharing.css");
  const url = sharedUrl(seat.id) + seatFragment(seat);
  const field = linkField(t("seat.link"), url);
  // Hidden until asked for, because any camera in the room could read it.
  const code = el("details", { class: "seat-qr" }, el("summary", {}, t("seat.show_qr")));
  code.addEventListener("toggle", () => code.append(qrCode(url, t("seat.qr"))), { once: true });
  const copy = copyButton(() => url, { label: t("seat.copy"), className: "button danger" });
  copy.autofocus = true;
  const done = el(
    "button",
    { type: "button", class: "button", onclick: () => dialog.close() },
    t("seat.done"),
  );
  const dialog = openDialog({
    title: why ? t("seat.keep") : t("seat.title"),
    className: "seat-link",
    content: [
      why && el("p", {}, why),
      el(
        "div",
        { class: "notice danger secret" },
        el("p", {}, icon("shield"), t("seat.warning")),
        field,
        copy,
        code,
      ),
      reachRemark(seat.id),
      extra,
    ],
    actions: [done],
    onClose,
  });
}
