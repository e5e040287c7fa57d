/** Opens and closes the site's menu, and counts in the header the games that wait for the player. */

import { t } from "../i18n.js";
import { openGameId, watchGames } from "../player/game-list.js";
import { byId, el } from "../ui/dom.js";

const menu = byId("site-menu");
/** @type {HTMLElement[]} */
const buttons = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-menu]"))];
/** @type {HTMLElement | undefined} */
let opener;

/** @param {HTMLElement} [button] Without a button the menu closes. */
function openFrom(button) {
  opener = button;
  menu.hidden = !button;
  for (const each of buttons) each.setAttribute("aria-expanded", String(each === button));
}

/** Closes the menu, and returns the focus to the button that opened it. */
function close() {
  if (menu.contains(document.activeElement)) opener?.focus();
  openFrom();
}

for (const button of buttons) {
  button.addEventListener("click", ({ detail }) => {
    openFrom(button === opener ? undefined : button);
    // A key press moves on to the button's own part of the menu.
    if (detail === 0)
      document
        .querySelector(`#menu-${button.dataset.menu || "play"}`)
        ?.querySelector("a")
        ?.focus();
  });
}
menu.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && close());
addEventListener("keydown", ({ key }) => key === "Escape" && close());
for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, ({ target }) => {
    if (opener && target instanceof Element && !target.closest("#site-menu, [data-menu]")) openFrom();
  });
}

export function countWaitingGames() {
  const badge = byId("waiting-count");
  watchGames((games) => {
    const count = games.filter(({ id, waiting }) => waiting && id !== openGameId).length;
    badge.hidden = count === 0;
    badge.replaceChildren(
      el("span", { "aria-hidden": "true" }, count),
      el("span", { class: "visually-hidden" }, t("player.waiting", { count })),
    );
  });
}
