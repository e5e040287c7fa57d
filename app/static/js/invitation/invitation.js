/** The page of a game that waits for its second player: the host's side, and the guest's. */

import { el, loadStyles, pageUrl } from "../dom.js";
import { t } from "../i18n.js";
import { rememberFairness } from "../seats.js";
import { guestPanel } from "./guest.js";
import { hostPanel } from "./host.js";

/** @typedef {import("../seats.js").Seat} Seat */
/** @typedef {import("../types.js").View} View */

/**
 * Fills `root` until the game has started.
 * @param {HTMLElement} root
 * @param {{view: View, seat?: Seat, started: Promise<unknown>}} game
 * @returns {Promise<Seat | undefined>} the seat to play with; none for a spectator
 */
export async function showInvitation(root, { view, seat, started }) {
  await Promise.all([loadStyles("css/pages/sharing.css"), loadStyles("css/pages/invitation.css")]);
  rememberFairness(view.id, view.fairness ?? {});
  if (seat) {
    const { title } = document;
    document.title = `${t("invitation.title")} · ${t("app.name")}`;
    root.replaceChildren(hostPanel(view, seat));
    await started;
    document.title = title;
  } else {
    const guest = guestPanel(view, started);
    root.replaceChildren(guest.element);
    seat = await guest.outcome;
  }
  for (const question of document.querySelectorAll("dialog")) {
    if (!question.classList.contains("seat-link")) question.close();
  }
  root.replaceChildren();
  return seat;
}

/** @param {HTMLElement} root */
export function showCancelled(root) {
  root.replaceChildren(
    el(
      "div",
      { class: "page dead-end" },
      el("h1", {}, t("invitation.cancelled")),
      el("p", { class: "muted" }, t("invitation.cancelled_text")),
      el("a", { class: "button primary", href: pageUrl("") }, t("app.home")),
    ),
  );
}
