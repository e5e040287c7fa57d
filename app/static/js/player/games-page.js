/** A player's finished games: searched, paged and hidden. */

import { request } from "../api.js";
import { toast } from "../dialog.js";
import { el, icon, required } from "../dom.js";
import { gameRow } from "../home/game-row.js";
import { fetchOwn, fetchStored } from "../home/listing.js";
import { errorText, t } from "../i18n.js";

/** @import { Listed } from "../home/listing.js" */

const TYPING_MS = 250;

const form = required("#search", HTMLFormElement);
const search = required("[name=q]", HTMLInputElement, form);
const hidden = required("[name=hidden]", HTMLInputElement, form);
const list = required(".game-list", HTMLElement);
const more = required("#more", HTMLButtonElement);
const status = required("#status", HTMLElement);
let [cursor, asked, typing] = ["", 0, 0];

/** @param {Listed} game */
function row(game) {
  const label = game.hidden ? t("me.games.unhide") : t("me.games.hide");

  async function onclick() {
    try {
      await request("PATCH", `api/me/games/${game.id}`, { body: { hidden: !game.hidden } });
      ((item.nextElementSibling ?? item.previousElementSibling)?.querySelector("button") ?? search).focus();
      item.remove();
      toast(game.hidden ? t("me.games.unhidden") : t("me.games.now_hidden"));
    } catch (error) {
      toast(errorText(error));
    }
  }

  const attributes = { class: "button quiet icon-only", title: label, "aria-label": label, onclick };
  const item = gameRow(game, !game.stored && el("button", attributes, icon(game.hidden ? "undo" : "close")));
  return item;
}

/** @param {string} next the cursor, or empty for the first page */
async function show(next) {
  const [turn, q] = [++asked, search.value.trim()];
  try {
    const plain = !(next || q || hidden.checked);
    const own = await fetchOwn({ q, next, hidden: String(hidden.checked), limit: "30" });
    const games = [...own.games, ...(plain ? await fetchStored(own.games) : [])];
    if (turn !== asked) return;
    const finished = games.filter((game) => game.status === "over");
    const rows = finished
      .sort((a, b) => (b.ended_at ?? b.updated_at) - (a.ended_at ?? a.updated_at))
      .map(row);
    if (next) list.append(...rows);
    else list.replaceChildren(...rows);
    if (next) rows[0]?.querySelector("a")?.focus();
    cursor = own.next ?? "";
    more.hidden = !cursor;
    status.textContent = list.children.length > 0 ? "" : t("me.games.none");
  } catch (error) {
    status.textContent = errorText(error);
  }
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => show(""), TYPING_MS);
});
more.addEventListener("click", () => show(cursor));
show("");
