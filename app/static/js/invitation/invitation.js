/** Shows a game that waits for its second player, to its creator or to a guest. */

import { rememberFairness } from "../fairness/notes.js";
import { followRules } from "../house-rules/words.js";
import { t } from "../i18n.js";
import { othersWaiting } from "../lobby/invitations.js";
import { messageDialog } from "../ui/dialog.js";
import { el, icon, pageUrl } from "../ui/dom.js";
import { pageTitle, showInTab } from "../ui/tab.js";
import { guestPanel } from "./guest.js";
import { hostPanel } from "./host.js";

/** @typedef {ReturnType<typeof import("../net/socket-source.js").createSocketSource>} SocketSource */

/**
 * Fills `root` until the game has started, or the invitation has ended.
 * @param {HTMLElement} root
 * @param {SocketSource} source
 * @param {Promise<unknown>} started
 */
export async function showInvitation(root, source, started) {
  const [view, { seat }] = [source.view(), source.live];
  rememberFairness(view.id, view.fairness ?? {});
  followRules(view);

  const status = el("p", { class: "invitation-waiting", role: "status" });
  const unsubscribe = source.subscribe(() => {
    const offline = source.live.line === "offline";
    status.classList.toggle("offline", offline);
    status.hidden = !seat && !offline;
    if (!offline)
      status.replaceChildren(view.public || view.opponent ? t("lobby.will_call") : t("invitation.waiting"));
    else status.replaceChildren(icon("offline"), seat ? t("invitation.offline") : t("table.offline"));
  });
  if (seat) {
    const title = pageTitle();
    const heading = view.public || view.opponent ? t("lobby.waiting") : t("invitation.title");
    showInTab({ title: `${heading} · ${t("app.name")}` });
    const others = view.public && !view.opponent ? othersWaiting() : undefined;
    root.replaceChildren(hostPanel(view, seat, status, others?.element));
    await started;
    others?.close();
    showInTab({ title });
  } else {
    const guest = guestPanel(view, status);
    root.replaceChildren(guest.element);
    // The socket may tell of the start before the join's own answer arrives.
    await started.then(guest.joining);
  }
  unsubscribe();
  for (const question of document.querySelectorAll("dialog")) {
    if (!question.classList.contains("seat-link")) question.close();
  }
  root.replaceChildren();
}

export const warnOfTakenSeat = () => messageDialog(t("invitation.taken"), t("invitation.taken_text"));

/**
 * @param {HTMLElement} root
 * @param {import("../types.js").View} view
 */
export function showCancelled(root, { result, you, declined }) {
  const how = declined ? t("lobby.declined") : t("invitation.cancelled");
  root.replaceChildren(
    el(
      "div",
      { class: "page dead-end" },
      el("h1", {}, result?.reason === "admin" ? t("invitation.ended") : how),
      result?.note ? el("p", { class: "notice" }, el("bdi", {}, result.note)) : undefined,
      !you && !declined && el("p", { class: "muted" }, t("invitation.cancelled_text")),
      el("a", { class: "button primary", href: pageUrl("") }, t("app.home")),
    ),
  );
}
