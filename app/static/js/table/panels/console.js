/**
 * Draws the console: the three steps, the status line, its buttons, and the panel that the decision needs.
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { pieceIcon } from "../../board/artwork.js";
import { t } from "../../i18n.js";
import { el, icon } from "../../ui/dom.js";
import { fitText } from "../fit.js";
import { button, refill, screenReaderText, write } from "../parts.js";
import { STEPS } from "../state/scene.js";
import { threatsIn } from "../state/threats.js";
import { createDiePanel, createHandPanel } from "./gamble.js";
import { createPlayersPanel } from "./players.js";
import { promptFor } from "./prompt.js";
import { createRecap } from "./recap.js";
import { createResult, outcomeOf } from "./result.js";
import { createShop } from "./shop.js";

/** @param {Controls} controls */
function createSteps(controls) {
  /** @type {string | undefined} */
  let peeked;
  const tabs = STEPS.map((step, index) => {
    const look = () => {
      const again = peeked === step;
      controls.choose(again ? {} : { peek: step });
      if (!again) controls.say(t(`table.step.${step}.help`, controls.present().rules));
    };
    const badge = el("b", { "aria-hidden": "true" }, el("span", {}, index + 1), icon("check"));
    return el(
      "button",
      { type: "button", "data-step": step, onclick: look },
      badge,
      el("span", {}, t(`table.step.${step}`)),
    );
  });
  const element = el("div", { class: "steps", role: "group", "aria-label": t("table.steps") }, ...tabs);

  /** @param {Scene} scene */
  function render({ view, choice }) {
    const current = view.status === "playing" ? STEPS.indexOf(view.step ?? "") : -1;
    peeked = choice.peek;
    tabs.forEach((tab, index) => {
      tab.setAttribute("aria-current", index === current ? "step" : "false");
      tab.classList.toggle("done", index < current);
      tab.classList.toggle("peeked", STEPS[index] === peeked);
    });
  }

  return { element, render };
}

/**
 * Chooses the panel to show where there is room for only one.
 * @param {Scene} scene
 */
function panelFor({ view, legal, choice }) {
  const wanted = choice.peek ?? (legal.length > 0 ? view.decision : undefined);
  if (wanted === "discard" && view.position.turn !== view.you) return "recap discard";
  return wanted === "trade" || wanted === "gamble" || wanted === "discard" ? wanted : "recap";
}

/**
 * @param {Controls} controls
 * @param {{buttons: HTMLElement, sheet: HTMLElement}} sheets The buttons share the row of the steps.
 * @param {{offer: HTMLElement, coach?: boolean}} parts An offer takes the place of the steps until it is answered.
 */
export function createConsole(controls, sheets, { offer, coach }) {
  const steps = createSteps(controls);
  const recap = createRecap();
  const panels = [createPlayersPanel(), createDiePanel(), createShop(controls), createHandPanel(controls)];
  const line = el("div", { class: "line-state", role: "alert" });
  const caption = el("div", { class: "caption-slot" });
  const dock = el("div", { class: "dock" });
  const headline = el("p", { class: "status" });
  const help = el("p", { class: "help" });
  const alarm = el("p", { class: "king-alarm" });
  const result = createResult();
  const length = el("p", { class: "game-length" });
  const prompt = el(
    "div",
    { class: "prompt", "aria-live": "polite" },
    result.emblem,
    headline,
    alarm,
    help,
    result.rating,
    caption,
  );
  const buttons = el("div", { class: "answers" });
  const panel = el(
    "div",
    { class: "panels" },
    el("div", {}, recap.element, ...panels.map(({ element }) => element)),
  );
  const slots = {
    caption,
    coach: el("div", { class: "coach-slot" }),
    controls: el("div", { class: "controls-slot" }),
    steps: el("div", { class: "steps-slot" }),
  };
  const element = el(
    "section",
    { class: "console", "aria-label": t("table.console") },
    el("div", { class: "console-top" }, line, offer, slots.steps, steps.element, length, sheets.buttons),
    slots.coach,
    prompt,
    slots.controls,
    buttons,
    panel,
    sheets.sheet,
    dock,
  );
  // A key that is held down must not run through one decision after another.
  element.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );

  /**
   * Draws the console and returns its headline.
   * @param {Scene} scene
   * @param {import("../../types.js").GameEvent} [unreadMessage]
   */
  function render(scene, unreadMessage) {
    const next = promptFor(scene, controls);
    const notice = scene.notice ?? scene.waiting;
    const { view } = scene;
    // A coach and a replay keep their own controls at a game's end.
    const ended = Boolean(view.result) && !scene.past && !coach;
    if (ended) element.dataset.outcome = outcomeOf(view);
    else delete element.dataset.outcome;
    result.render(scene, ended);
    write(length, ended ? t("table.ended", { turn: view.turn_number }) : "");
    steps.render(scene);
    for (const part of panels) part.render(scene);
    element.classList.toggle("with-sheet", !sheets.sheet.hidden);
    element.classList.toggle("with-menu", sheets.sheet.dataset.open === "menu");
    panel.dataset.show = panelFor(scene);
    panel.classList.toggle("watching", !view.you);
    const offline = scene.live?.line === "offline";
    refill(line, offline, () => [offline && el("p", {}, icon("offline"), t("table.offline"))]);
    write(headline, next.headline);
    const exposed = threatsIn(scene).ownKing;
    refill(alarm, exposed, () =>
      exposed ? [pieceIcon("K", "white"), icon("warning"), screenReaderText(t("table.king"))] : [],
    );
    write(help, notice ?? next.help);
    help.classList.toggle("notable", Boolean(notice));
    help.classList.toggle("alarming", !notice && Boolean(next.warning));
    prompt.classList.toggle("warned", Boolean(notice || next.warning));
    prompt.classList.toggle("king-exposed", exposed);
    refill(buttons, next.buttons, () => next.buttons.map(button));
    recap.render(scene, unreadMessage);
    for (const box of [prompt, buttons, steps.element]) fitText(box);
    return next.headline;
  }

  return { element, slots, dock, render };
}
