/**
 * Shows what the computer makes of a position: a bar with the winning chances, and the three best ways on.
 * @import { AnalysedLine } from "../net/wire.js"
 * @import { View } from "../types.js"
 */

import { actionsText } from "../exercise/words.js";
import { t } from "../i18n.js";
import { percent } from "../review/words.js";
import { el } from "../ui/dom.js";
import { briefText } from "./notation.js";

/**
 * @param {(actions: string[]) => void} play
 * @param {(actions?: string[]) => void} preview Draws a way on the board, or else the best one again.
 */
export function createVerdict(play, preview) {
  const [white, black, share] = [el("b"), el("b"), el("i")];
  const bar = el(
    "div",
    { class: "chance-bar numeric", role: "img", "aria-label": t("board.thinking") },
    share,
    white,
    el("small", {}, t("board.open_hands")),
    black,
  );
  const ways = el("div", { class: "ways", role: "group", "aria-label": t("board.best") });
  const element = el("section", { class: "engine", "aria-label": t("board.engine") }, bar, ways);

  /** @param {(Node | string)[]} words They take the place of the ways. */
  const say = (...words) => ways.replaceChildren(el("p", { role: "status" }, ...words));

  /**
   * @param {AnalysedLine} line
   * @param {View} view
   */
  function show({ chance = 0.5, best = [], outcomes }, view) {
    // Only White's chance is rounded, so that the two add up to 100.
    const [own, other] = [Math.round(100 * chance), 100 - Math.round(100 * chance)].map((each) =>
      percent(each / 100),
    );
    share.style.scale = `${chance} 1`;
    white.textContent = `${t("color.white")} ${own}`;
    black.textContent = `${other} ${t("color.black")}`;
    bar.setAttribute("aria-label", t("board.chances", { white: own, black: other }));
    if (best.length === 0) return say(outcomes ? t("board.outcomes") : "");
    const rows = best.map(({ actions, chance }) => {
      const title = t("board.way", { chance: percent(chance), actions: actionsText(actions, view) });
      const hover = {
        onpointerenter: () => preview(actions),
        onfocus: () => preview(actions),
        onpointerleave: () => preview(),
      };
      return el(
        "button",
        { type: "button", onclick: () => play(actions), ...hover },
        el("i", { class: `side ${view.actor}` }),
        el("b", { class: "numeric" }, percent(chance)),
        el("span", { title }, briefText(actions, view.position.board)),
      );
    });
    ways.replaceChildren(...rows);
  }

  return { element, show, say };
}
