/**
 * Lists the winners of past tournaments.
 * @import { PastTournament } from "../net/wire.js"
 */

import { dateText, list } from "../i18n.js";
import { byId, el, pageUrl, required } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { namesOf, nameTag } from "./words.js";

/** @param {PastTournament} tournament */
function row({ id, name, ended_at, winners }) {
  const names = [...namesOf(winners).values()].map((each) => `\u2068${each}\u2069`);
  const title = id ? el("a", { href: pageUrl(`t/${id}`), "data-key": id }, nameTag(name)) : nameTag(name);
  return el(
    "li",
    {},
    el("b", {}, list(names)),
    el("span", { class: "muted" }, title, ` · ${dateText(ended_at)}`),
  );
}

/** @param {PastTournament[]} past */
export function showPast(past) {
  byId("past").hidden = past.length === 0;
  redraw(required("#past ul", HTMLElement), past, () => past.map(row));
}
