/** Lists a player's finished games, which can be searched, paged through and hidden. */

import { errorText, t } from "../i18n.js";
import { request } from "../net/api.js";
import { fetchGames, newestFirst } from "../player/game-list.js";
import { drawGames } from "../player/game-rows.js";
import { withTokenGames } from "../player/token-games.js";
import { toast, toastError } from "../ui/dialog.js";
import { el, icon, required } from "../ui/dom.js";

/** @import { Listed } from "../player/game-list.js" */

const TYPING_MS = 250;

const form = required("#search", HTMLFormElement);
const search = required("[name=q]", HTMLInputElement, form);
const hidden = required("[name=hidden]", HTMLInputElement, form);
const list = required("#games .game-list", HTMLElement);
const more = required("#more", HTMLButtonElement);
const status = required("#status", HTMLElement);
/** @type {Listed[]} */
let shown = [];
let [cursor, asked, typing] = ["", 0, 0];

/** @param {Listed[]} games */
function draw(games) {
  shown = games;
  drawGames(list, games, (game) => {
    const label = game.hidden ? t("me.games.unhide") : t("me.games.hide");
    const onclick = () => toggleHidden(game).catch(toastError);
    const attributes = { class: "button quiet icon-only", title: label, "aria-label": label, onclick };
    return !game.stored && el("button", attributes, icon(game.hidden ? "eye" : "hide"));
  });
}

/** @param {Listed} game */
async function toggleHidden(game) {
  await request("PATCH", `api/me/games/${game.id}`, { body: { hidden: !game.hidden } });
  const place = shown.findIndex(({ id }) => id === game.id);
  draw(shown.filter(({ id }) => id !== game.id));
  ((list.children[place] ?? list.children[place - 1])?.querySelector("button") ?? search).focus();
  toast(game.hidden ? t("me.games.unhidden") : t("me.games.now_hidden"));
}

/** @param {string} next The first page has an empty cursor. */
async function show(next) {
  const [turn, q] = [++asked, search.value.trim()];
  try {
    const own = await fetchGames({ q, next, hidden: String(hidden.checked), limit: next ? "30" : "6" });
    const games = next || q || hidden.checked ? own.games : await withTokenGames(own.games);
    if (turn !== asked) return;
    const earlier = next ? shown : [];
    draw([...earlier, ...games.filter((game) => game.status === "over").sort(newestFirst)]);
    if (next) list.children[earlier.length]?.querySelector("a")?.focus();
    cursor = own.next ?? "";
    more.hidden = !cursor;
    const none = q || hidden.checked ? t("me.games.none") : t("me.games.none_yet");
    status.textContent = list.children.length > 0 ? "" : none;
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

export const showFinishedGames = () => show("");
