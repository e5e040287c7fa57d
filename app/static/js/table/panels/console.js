/**
 * The three steps, the status line, its buttons, and the panel that the decision needs.
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { pieceIcon } from "../../board/artwork.js";
import { el, icon } from "../../dom.js";
import { t } from "../../i18n.js";
import { button, refill, screenReaderText, write } from "../parts.js";
import { lastTwoTurns } from "../state/history.js";
import { createDiePanel, createHandPanel } from "./gamble.js";
import { logLine } from "./log.js";
import { ownKingExposed, promptFor } from "./prompt.js";
import { createShop } from "./shop.js";

const STEPS = ["move", "trade", "gamble"];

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
    return el("button", { type: "button", "data-step": step, onclick: look }, badge, t(`table.step.${step}`));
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

/** What has happened since the last turn began, for screens that have no room for the log. */
function createRecap() {
  const lines = el("ol", { class: "lines" });
  /** @param {Scene} scene */
  function render({ events, view }) {
    const recent = lastTwoTurns(events)
      .flat()
      .filter(({ type }) => type !== "turn");
    refill(lines, recent, () => recent.map((event) => logLine(event, view)));
  }
  return { element: el("section", { class: "recap" }, lines), render };
}

/**
 * Where there is room for one panel only: which.
 * @param {Scene} scene
 */
function panelFor({ view, legal, choice }) {
  const wanted = choice.peek ?? (legal.length > 0 ? view.decision : undefined);
  return wanted === "trade" || wanted === "gamble" || wanted === "discard" ? wanted : "recap";
}

/**
 * @param {Controls} controls
 * @param {HTMLElement} sheetButtons They share the row of the steps on small screens.
 * @param {HTMLElement} offer It takes the place of the steps until it is answered.
 */
export function createConsole(controls, sheetButtons, offer) {
  const steps = createSteps(controls);
  const panels = [createRecap(), createShop(controls), createDiePanel(), createHandPanel(controls)];
  const headline = el("p", { class: "status" });
  const help = el("p", { class: "help" });
  const alarm = el("p", { class: "king-alarm" });
  const prompt = el("div", { class: "prompt", "aria-live": "polite" }, headline, alarm, help);
  const buttons = el("div", { class: "answers" });
  const panel = el("div", { class: "panels" }, el("div", {}, ...panels.map(({ element }) => element)));
  const slots = {
    coach: el("div", { class: "coach-slot" }),
    controls: el("div", { class: "controls-slot" }),
  };
  const element = el(
    "section",
    { class: "console", "aria-label": t("table.console") },
    el("div", { class: "console-top" }, offer, steps.element, sheetButtons),
    slots.coach,
    prompt,
    slots.controls,
    buttons,
    panel,
  );
  // A key that is held down must not run through one decision after another.
  element.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );

  /**
   * Returns the headline.
   * @param {Scene} scene
   */
  function render(scene) {
    const next = promptFor(scene, controls);
    const notice = scene.notice ?? scene.waiting;
    steps.render(scene);
    for (const part of panels) part.render(scene);
    panel.dataset.show = panelFor(scene);
    write(headline, next.headline);
    const exposed = ownKingExposed(scene);
    refill(alarm, exposed, () =>
      exposed ? [pieceIcon("K", "white"), icon("warning"), screenReaderText(t("table.king"))] : [],
    );
    write(help, notice ?? next.help);
    help.classList.toggle("notable", Boolean(notice));
    help.classList.toggle("alarming", !notice && Boolean(next.warning));
    prompt.classList.toggle("warned", Boolean(notice || next.warning));
    prompt.classList.toggle("king-exposed", exposed);
    buttons.classList.toggle(
      "with-undo",
      next.buttons.some(({ id }) => id === "undo"),
    );
    refill(buttons, next.buttons, () => next.buttons.map(button));
    return next.headline;
  }

  return { element, slots, render };
}
