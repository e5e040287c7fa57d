/**
 * Opens the one sheet that starts every game.
 * @import { Terms } from "./terms.js"
 */

import { t } from "../i18n.js";
import { othersWaiting } from "../lobby/invitations.js";
import { pagePart } from "../net/page-part.js";
import { currentPlayer, fillName } from "../player/me.js";
import { errorNotice, openDialog, toastError } from "../ui/dialog.js";
import { el, loadStyles, required } from "../ui/dom.js";
import { startGame } from "./starting.js";
import { lastTerms, rememberTerms, termsOf } from "./terms.js";
import { mountTerms, readTerms } from "./terms-form.js";

let isOpening = false;

const challengeText = (/** @type {{name?: string}} */ { name }) =>
  t("lobby.challenge_named", { name: `\u2068${name || t("player.nameless")}\u2069` });

/** Fetches what the sheet needs. A page that expects it to be opened calls this ahead. */
export const loadSheet = () =>
  Promise.all([
    pagePart("start-sheet", "form"),
    currentPlayer().catch(() => undefined),
    loadStyles("css/start/sheet.css"),
  ]);

/**
 * @param {object} [wish]
 * @param {string} [wish.opponent] With `here` or `player:ID`, the sheet offers no other opponent.
 * @param {string} [wish.title]
 * @param {string} [wish.note] The sheet begins with this warning.
 * @param {Terms} [wish.terms] These replace the last terms.
 * @param {object} [wish.position] The game starts from it, under the house rules in `terms`.
 * @param {string[]} [wish.opening] The position's turn has begun with these actions.
 * @param {{id?: string, name?: string}} [wish.rival] The sheet offers this player first.
 */
export async function openStartSheet({ opponent = "", title, note, terms, position, opening, rival } = {}) {
  if (isOpening) return;
  isOpening = true;
  const [part, player] = await loadSheet().finally(() => {
    isOpening = false;
  });
  const form = /** @type {HTMLFormElement} */ (part);
  const field = (/** @type {string} */ name) => required(`[name=${name}]`, HTMLInputElement, form);
  const start = required("#start", HTMLButtonElement, form);
  const problem = errorNotice();
  start.before(problem.element);
  /** @type {(selector: string, hidden: boolean) => void} */
  const hide = (selector, hidden) => {
    for (const each of form.querySelectorAll(selector)) each.toggleAttribute("hidden", hidden);
  };

  function arrange() {
    hide("[data-here]", opponent !== "here");
    hide("[data-online]", opponent === "here");
    hide("[data-standard-start]", Boolean(position));
    hide(".opponents", Boolean(opponent));
    if (player?.name) hide(".names [data-online]", true);
    // Enter presses the form's first button, so this one invites a friend while it is hidden.
    Object.assign(start, { hidden: !opponent, value: opponent || "friend" });
    start.textContent = opponent === "here" ? t("start.start") : t("lobby.challenge");
  }

  mountTerms(form, { ...lastTerms(), ...terms });
  // A newcomer may have typed their name on the home page.
  const typed = document.querySelector("main [name=name][data-own]");
  for (const name of ["name", "white"]) {
    if (typed instanceof HTMLInputElement) field(name).value = typed.value;
    fillName(field(name));
  }
  if (rival?.id) {
    const look = { class: "button primary rival", name: "opponent", value: `player:${rival.id}` };
    required("[value=friend]", HTMLElement, form).classList.remove("primary");
    required(".opponents", HTMLElement, form).prepend(el("button", look, challengeText(rival)));
  }
  arrange();
  required("#here", HTMLElement, form).addEventListener("click", () => {
    opponent = "here";
    arrange();
    waiting?.close();
    required(".dialog-title", HTMLElement, dialog).textContent = t("start.here");
    field("black").focus();
  });
  if (!position) form.addEventListener("change", () => rememberTerms(readTerms(form)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.element.hidden = true;
    const chosen = event.submitter?.getAttribute("value") ?? start.value;
    const [name, blackName] = [opponent === "here" ? "white" : "name", "black"].map((each) =>
      field(each).value.trim(),
    );
    const given = position && { position, opening, options: terms?.options };
    startGame(chosen, { ...readTerms(form), ...given, name, blackName }).catch((error) => {
      problem.show(error);
      problem.element.scrollIntoView({ block: "nearest" });
    });
  });

  const waiting =
    opponent || position ? undefined : othersWaiting((isClosed) => hide("[value=anyone]", isClosed));
  const dialog = openDialog({
    title: title ?? (opponent === "here" ? t("start.here") : t("table.new_game")),
    className: "start-sheet large",
    content: [note && el("p", { class: "notice warning" }, note), form, waiting?.element],
    onClose: waiting?.close,
  });
  // The Back button would otherwise bring the page back with the sheet open.
  addEventListener("pagehide", () => dialog.close(), { once: true });
}

/**
 * Reads what a link to the sheet asks for: `?rated`, `?play=here` or `?play=untimed`.
 * @param {URLSearchParams} query
 */
export function wishIn(query) {
  if (query.has("rated")) return { terms: { rated: true } };
  if (query.get("play") === "untimed") return { terms: { clock: undefined, rated: false, public: false } };
  return { opponent: query.get("play") === "here" ? "here" : "" };
}

/**
 * Opens the sheet for a challenge to one player.
 * @param {{id?: string, name?: string}} player
 * @param {Parameters<typeof termsOf>[0]} [earlier] The sheet then proposes this game's terms.
 */
export function challenge(player, earlier) {
  const title = challengeText(player);
  const terms = { ...(earlier && termsOf(earlier)), public: false };
  return openStartSheet({ opponent: `player:${player.id}`, title, terms }).catch(toastError);
}
