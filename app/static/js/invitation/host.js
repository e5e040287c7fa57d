/** Shows the creator's side of the invitation, which has no way to take the other seat. */

import { errorText, t } from "../i18n.js";
import { playerName } from "../naming.js";
import { request } from "../net/api.js";
import { copyButton, linkField } from "../sharing/copy.js";
import { openPushDialog } from "../sharing/push.js";
import { qrCode } from "../sharing/qr.js";
import { reachNotice, sharedUrl } from "../sharing/reach.js";
import { openSeatLink } from "../sharing/seat-link.js";
import { forgetSeat, isLent } from "../storage/seats.js";
import { confirmDialog, toast } from "../ui/dialog.js";
import { copyOf, el, icon, pageUrl } from "../ui/dom.js";

/** @typedef {import("../storage/seats.js").Seat} Seat */

/** @param {string} url */
function share(url) {
  if (!navigator.share) {
    toast(isSecureContext ? t("invitation.share_missing") : t("invitation.share_needs_https"));
    return;
  }
  navigator.share({ title: t("app.name"), text: t("invitation.share_text"), url }).catch((error) => {
    if (error.name !== "AbortError") toast(t("invitation.share_missing"));
  });
}

/** @param {Seat} seat */
async function cancel({ id, token }) {
  const question = { title: t("invitation.cancel"), text: t("invitation.cancel_text"), danger: true };
  if (!(await confirmDialog({ ...question, confirm: t("invitation.cancel_confirm") }))) return;
  try {
    await request("POST", `api/games/${id}/abort`, { body: { only_waiting: true } });
    forgetSeat(id);
    if (!token) await request("PATCH", `api/me/games/${id}`, { body: { hidden: true } });
    location.assign(pageUrl(""));
  } catch (error) {
    toast(Object(error).code === "game_running" ? t("invitation.accepted") : errorText(error));
  }
}

/**
 * @param {string} symbol
 * @param {string} label
 * @param {() => unknown} onclick
 */
function action(symbol, label, onclick, className = "button quiet") {
  return el("button", { type: "button", class: className, onclick }, icon(symbol), label);
}

/** @param {import("../types.js").View} view */
function heading({ opponent, public: listed, time_control }) {
  if (!opponent && !listed) return [el("h1", {}, t("invitation.title")), el("p", {}, t("invitation.how"))];
  const name =
    opponent && playerName({ white: { ...opponent, name: opponent.name || t("player.nameless") } }, "white");
  const where = time_control?.days ? t("lobby.listed_for_days") : t("lobby.listed");
  return [
    el("h1", {}, name ? t("lobby.challenged", { name }) : t("lobby.waiting")),
    el("p", {}, name ? t("lobby.challenged_text") : where),
    el(
      "a",
      // A game for meanwhile may be left at any moment, so it is proposed without a clock and unrated.
      { class: "button meanwhile", href: pageUrl("?play=untimed"), "data-opens": "start" },
      icon("computer"),
      t("lobby.meanwhile"),
    ),
  ];
}

/**
 * @param {import("../types.js").View} view
 * @param {Seat} seat
 * @param {HTMLElement} status
 * @param {HTMLElement} [others] It lists the other invitations that wait in the lobby.
 */
export function hostPanel(view, seat, status, others) {
  const url = sharedUrl(view.id);
  const code = el(
    "figure",
    { class: "invitation-qr" },
    qrCode(url, t("invitation.qr")),
    el("figcaption", {}, t("invitation.scan")),
  );
  const sending = el(
    "div",
    { class: "invitation-link" },
    linkField(t("invitation.link"), url),
    copyButton(() => url, { label: t("invitation.copy"), className: "button primary large" }),
    action("share", t("invitation.share"), () => share(url), "button large"),
    reachNotice(),
  );
  return el(
    "div",
    { class: "page invitation host" },
    el(
      "div",
      { class: "panel" },
      el("header", { class: "felt" }, ...heading(view)),
      others,
      el(
        "div",
        { class: "invitation-body" },
        ...(view.opponent ? [] : [sending, code]),
        copyOf(`terms-${seat.color}`),
      ),
      status,
    ),
    el(
      "div",
      { class: "actions" },
      action("bell", t("push.open"), () => openPushDialog(seat)),
      action("shield", t("seat.open"), () => openSeatLink(seat)),
      isLent(seat.token) &&
        action("close", t("seat.leave"), async () =>
          (await import("../seating/dialogs.js")).askToLeave(seat),
        ),
      action("trash", t("invitation.cancel"), () => cancel(seat)),
    ),
  );
}
