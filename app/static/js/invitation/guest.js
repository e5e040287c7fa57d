/** Shows the guest's side of the invitation. Only a click takes the seat. */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { currentPlayer, fillName, mayHavePlayer } from "../player/me.js";
import { joinGame } from "../seating/joining.js";
import { addressOnServer } from "../sharing/reach.js";
import { otherColor, seatFor } from "../storage/seats.js";
import { confirmDialog, errorNotice, toastError } from "../ui/dialog.js";
import { copyOf, el, pageUrl, required } from "../ui/dom.js";

/**
 * Asks a visitor on the server's computer whether they really are the guest. With `--lan` they may be the
 * creator, whose browser knows its seat only under the loopback address.
 * @param {string} gameId
 */
async function isSomebodyElse(gameId) {
  const url = addressOnServer(gameId);
  if (!url) return true;
  const question = { title: t("invitation.own_title"), text: t("invitation.own_text", { url }) };
  return confirmDialog({ ...question, confirm: t("invitation.own_confirm") });
}

/**
 * Lets the challenged player also decline, block or report, and takes the form away from anybody else.
 * @param {import("../types.js").View} view
 * @param {import("../types.js").Color} hostColor
 * @param {HTMLElement} form
 */
async function answerChallenge(view, hostColor, form) {
  const me = await currentPlayer().catch(() => null);
  if (me === null) return;
  if (!me || me.id !== view.opponent?.id)
    return form.replaceChildren(el("p", { class: "notice" }, t("error.not_invited")));
  const onclick = () => request("POST", `api/games/${view.id}/decline`).catch(toastError);
  form.append(el("button", { type: "button", class: "button", onclick }, t("lobby.decline")));
  const [{ blockButton }, { openReport }] = await Promise.all([
    import("../moderation/blocking.js"),
    import("../moderation/report.js"),
  ]);
  const { id = "", name = "" } = view.players[hostColor] ?? {};
  const report = () => openReport({ id: view.id, color: otherColor(hostColor) }, view);
  const reportButton = el(
    "button",
    { type: "button", class: "button quiet", onclick: report },
    t("report.send"),
  );
  const block = blockButton({ id, name }, false);
  block.classList.add("quiet");
  form.append(el("div", { class: "actions" }, block, reportButton));
}

/**
 * @param {import("../types.js").View} view
 * @param {HTMLElement} status
 */
export function guestPanel(view, status) {
  const hostColor = view.players.white ? "white" : "black";
  const { nameLimit } = required("main", HTMLElement).dataset;
  const name = el("input", {
    name: "name",
    maxlength: nameLimit,
    autocomplete: "nickname",
  });
  fillName(name);
  const button = el("button", { class: "button primary large" }, t("invitation.join"));
  const problem = errorNotice();
  const form = el(
    "form",
    {},
    el("label", { class: "field" }, t("invitation.name"), name),
    button,
    problem.element,
  );
  let joining = Promise.resolve();
  if (view.opponent) answerChallenge(view, hostColor, form).catch(() => {});

  async function join() {
    button.setAttribute("aria-disabled", "true");
    problem.element.hidden = true;
    try {
      // Another tab of this browser may have taken a seat since this page was loaded.
      if (seatFor(view.id)) return location.reload();
      await joinGame(view.id, otherColor(hostColor), name.value.trim());
    } catch (error) {
      if (Object(error).code === "own_game") return location.reload();
      problem.show(error);
      button.removeAttribute("aria-disabled");
    }
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!button.hasAttribute("aria-disabled") && (await isSomebodyElse(view.id))) joining = join();
  });

  const element = el(
    "div",
    { class: "page invitation guest" },
    el(
      "div",
      { class: "panel" },
      copyOf("greeting"),
      el("div", { class: "invitation-body" }, copyOf(`terms-${otherColor(hostColor)}`), form),
      status,
    ),
    !mayHavePlayer() &&
      el("a", { class: "button quiet", href: pageUrl("learn"), target: "_blank" }, t("invitation.learn")),
    !view.opponent && el("p", { class: "muted" }, t("invitation.watch"), " ", t("invitation.own")),
  );
  return { element, joining: () => joining };
}
