/** The friend's side of the invitation. Only a click takes the seat. */

import { ApiError } from "../api.js";
import { confirmDialog, toast } from "../dialog.js";
import { el, pageUrl, required } from "../dom.js";
import { errorText, t } from "../i18n.js";
import { joinGame } from "../joining.js";
import { preference, setPreference } from "../preferences.js";
import { otherColor, resolveSeat, seatFor } from "../seats.js";
import { addressOnServer } from "../sharing/reach.js";
import { terms } from "./terms.js";

/** @typedef {import("../seats.js").Seat} Seat */

/**
 * With `--lan`, the creator's own browser knows the seat only under `localhost`.
 * @param {string} gameId
 */
async function isSomebodyElse(gameId) {
  const url = addressOnServer(gameId);
  if (!url) return true;
  const question = { title: t("invitation.own_title"), text: t("invitation.own_text", { url }) };
  return confirmDialog({ ...question, confirm: t("invitation.own_confirm") });
}

/**
 * @param {import("../types.js").View} view
 * @param {Promise<unknown>} started
 * @returns {{element: HTMLElement, outcome: Promise<Seat | undefined>}}
 */
export function guestPanel(view, started) {
  const hostColor = view.players.white ? "white" : "black";
  const host = view.players[hostColor]?.name;
  const { nameLimit } = required("main", HTMLElement).dataset;
  const name = el("input", {
    name: "name",
    maxlength: nameLimit,
    autocomplete: "nickname",
    value: preference("name", ""),
  });
  const button = el("button", { class: "button primary large" }, t("invitation.join"));
  const problem = el("p", { class: "notice danger", role: "alert", hidden: true });
  const form = el(
    "form",
    {},
    el("label", { class: "field" }, t("invitation.name", { limit: nameLimit }), name),
    button,
    problem,
  );
  let joining = Promise.resolve();

  async function join() {
    button.ariaDisabled = "true";
    problem.hidden = true;
    try {
      // Another tab of this browser may have taken a seat since this page was loaded.
      if (seatFor(view.id)) return location.reload();
      setPreference("name", name.value.trim());
      await joinGame(view.id, otherColor(hostColor), name.value.trim());
    } catch (error) {
      if (error instanceof ApiError && error.code === "game_full") return toast(errorText(error));
      problem.textContent = errorText(error);
      problem.hidden = false;
      button.ariaDisabled = null;
    }
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!button.ariaDisabled && (await isSomebodyElse(view.id))) joining = join();
  });
  // The socket may tell of the start before the join's own answer arrives, or although that was lost.
  const outcome = started.then(() => joining).then(() => resolveSeat(view.id));

  const title = host ? t("invitation.invites", { name: `\u2068${host}\u2069` }) : t("invitation.invited");
  const element = el(
    "div",
    { class: "page invitation guest" },
    el(
      "div",
      { class: "panel" },
      el("header", { class: "felt" }, el("h1", {}, title), el("p", {}, t("invitation.about"))),
      el("div", { class: "invitation-body" }, terms(view, otherColor(hostColor)), form),
    ),
    el("a", { class: "button quiet", href: pageUrl("learn"), target: "_blank" }, t("invitation.learn")),
    el("p", { class: "muted" }, t("invitation.watch"), " ", t("invitation.own")),
  );
  return { element, outcome };
}
