/**
 * Lets the viewer choose what the die or the deck brings, or leave it to chance.
 * @import { ChanceOutcome } from "../net/wire.js"
 */

import { gameArt } from "../board/artwork.js";
import { t } from "../i18n.js";
import { percent } from "../review/words.js";
import { smallCard } from "../table/card.js";
import { cardName } from "../table/feedback/wording.js";
import { button } from "../table/parts.js";
import { el } from "../ui/dom.js";

/** @param {ChanceOutcome[]} outcomes */
function byChance(outcomes) {
  let rest = Math.random();
  for (const { action, odds } of outcomes) {
    rest -= odds;
    if (rest < 0) return action;
  }
  return outcomes[0].action;
}

/**
 * @param {ChanceOutcome[]} outcomes
 * @param {(action: string) => void} choose
 */
export function createChooser(outcomes, choose) {
  const tiles = outcomes.map(({ action }) => {
    const [kind, number] = action.split(":");
    const name = kind === "die" ? `${number}: ${t(`die.${number}.name`)}` : cardName(Number(number));
    return el(
      "button",
      { type: "button", "data-action": action, title: name, onclick: () => choose(action) },
      kind === "die" ? gameArt(`die-${number}`) : smallCard(Number(number)),
      el("span", { class: "visually-hidden" }, name),
      el("small", { class: "numeric" }),
    );
  });
  const random = { id: "chance", label: t("board.by_chance"), icon: "die", tone: "primary" };
  const element = el(
    "div",
    { class: "outcomes" },
    el("div", {}, ...tiles),
    button({ ...random, run: () => choose(byChance(outcomes)) }),
  );

  /**
   * Adds the winning chance after each outcome. The tiles stay, so that no press or focus is lost.
   * @param {ChanceOutcome[]} judged
   * @param {boolean} forWhite
   */
  function addChances(judged, forWhite) {
    for (const [index, { chance = 0.5 }] of judged.entries())
      tiles[index].lastElementChild?.replaceChildren(percent(forWhite ? chance : 1 - chance));
  }

  return { element, addChances };
}
