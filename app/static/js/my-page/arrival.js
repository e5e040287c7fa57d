/**
 * Handles an opened device link. The link is used only after a question that names both players.
 * @import { PublicPlayer } from "../net/wire.js"
 */

import { errorText, t } from "../i18n.js";
import { randomId, request } from "../net/api.js";
import { currentPlayer, rememberPlayer } from "../player/me.js";
import { moveSeats } from "../player/moving-seats.js";
import { adoptPlayersPreferences } from "../player/shared-preferences.js";
import { errorNotice } from "../ui/dialog.js";
import { el, icon, pageUrl } from "../ui/dom.js";

/** Two players may have the same name, or none, so the id's beginning tells them apart. */
const called = (/** @type {PublicPlayer} */ { id, name }) =>
  `\u2068${name || t("player.nameless")}\u2069 (${id.slice(0, 4)})`;

/**
 * @param {string} title
 * @param {import("../ui/dom.js").Child[]} content
 */
const panel = (title, ...content) =>
  el("section", { class: "panel arrival" }, el("h1", {}, title), ...content);

/** @param {string} label */
const leave = (label) => el("a", { class: "button", href: pageUrl("") }, label);

/**
 * @param {string} code
 * @param {PublicPlayer} theirs
 * @param {PublicPlayer | undefined} own
 */
function question(code, theirs, own) {
  const names = { name: called(theirs), own: own && called(own) };
  // A browser without a player makes its own key, so that it can repeat the request.
  const body = { code, cookie: true, ...(own ? { merge: true } : { key: randomId() }) };
  const problem = errorNotice();

  async function onclick() {
    try {
      rememberPlayer(await request("POST", "api/me/devices", { body }));
      await adoptPlayersPreferences();
      location.replace(pageUrl(""));
    } catch (error) {
      problem.show(error);
    }
  }

  const confirm = own ? t("me.arrival.merge") : t("me.arrival.confirm");
  return panel(
    t("me.arrival.title", names),
    el("p", {}, own ? t("me.arrival.both", names) : t("me.arrival.alone", names)),
    el("p", { class: "notice warning" }, icon("warning"), " ", t("me.arrival.warning", names)),
    problem.element,
    el(
      "div",
      { class: "actions" },
      el("button", { class: "button primary", onclick }, confirm),
      leave(t("app.cancel")),
    ),
  );
}

/** @param {string} code */
export async function arrivalPanel(code) {
  try {
    /** @type {PublicPlayer} */
    const theirs = await request("POST", "api/codes/check", { body: { code } });
    // Token seats would later move to the new player unasked, so they move now and the question covers them.
    await moveSeats();
    const own = await currentPlayer();
    if (own?.id !== theirs.id) return question(code, theirs, own);
    return panel(
      t("me.arrival.same", { name: called(own) }),
      el("p", {}, t("me.arrival.same_text")),
      leave(t("app.home")),
    );
  } catch (error) {
    return panel(t("me.arrival.failed"), el("p", { role: "alert" }, errorText(error)), leave(t("app.home")));
  }
}
