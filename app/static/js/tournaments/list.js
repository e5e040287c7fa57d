/**
 * Lists the visitor's own tournaments and the public ones.
 * @import { TournamentLists, TournamentSummary } from "../net/wire.js"
 */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { follow } from "../net/live.js";
import { el, pageUrl, required } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { showPast } from "./past.js";
import { nameTag, progressText, startText, termsText } from "./words.js";

/**
 * @param {TournamentSummary} tournament
 * @param {boolean} own
 */
function row(tournament, own) {
  const { id, name, can_join, status, starts_at } = tournament;
  const state = can_join && !own ? t("tournament.open") : progressText(tournament);
  return el(
    "li",
    {},
    el(
      "a",
      { href: pageUrl(`t/${id}`), "data-key": id },
      el("strong", {}, nameTag(name)),
      el("span", { class: status === "over" ? "badge" : "badge primary" }, state),
      status === "waiting" && starts_at && el("small", {}, startText(starts_at)),
      el("small", { class: "muted" }, termsText(tournament)),
    ),
  );
}

/**
 * Keeps the list up to date, and hides its section while it is empty.
 * @param {{finished: boolean}} options
 */
export function showTournaments({ finished }) {
  const section = required("#tournaments", HTMLElement);
  follow("tournaments", async () => {
    /** @type {TournamentLists | undefined} */
    const lists = await request("GET", "api/tournaments").catch(() => undefined);
    if (!lists) return;
    if (finished) showPast(lists.past);
    // A tournament that somebody has won is listed with its winners.
    const isWon = (/** @type {string} */ id) => lists.past.some((each) => each.id === id);
    const own = lists.mine.filter(({ id, status }) => status !== "over" || (finished && !isWon(id)));
    const others = lists.public.filter(({ id }) => !own.some((each) => each.id === id));
    section.hidden = own.length + others.length === 0;
    redraw(required("ul", HTMLElement, section), lists, () => [
      ...own.map((each) => row(each, true)),
      ...others.map((each) => row(each, false)),
    ]);
  });
}
