/**
 * Puts the table's parts together, and draws them all from one scene.
 * @import { GameEvent, Live } from "../types.js"
 * @import { Controls, Scene } from "./state/scene.js"
 */

import { t } from "../i18n.js";
import { playerName } from "../naming.js";
import { el } from "../ui/dom.js";
import { createAnnouncer } from "./feedback/announcer.js";
import { showDecisionInTab } from "./feedback/attention.js";
import { createStage } from "./feedback/stage.js";
import { createBoardArea } from "./input/board-input.js";
import { createFocusKeeper } from "./input/focus.js";
import { pressKey } from "./input/keys.js";
import { decidesOnBoard } from "./input/selection.js";
import { createConsole } from "./panels/console.js";
import { createOfferBanner } from "./panels/endings.js";
import { createSeatBar } from "./panels/seat-bar.js";
import { write } from "./parts.js";
import { createSheets } from "./sheets/sheets.js";
import { endsOf, isReserve, selectedOrigin } from "./state/notation.js";

/**
 * Returns the selectors of the controls that a player presses to make an action.
 * @param {string} action
 */
function selectorsFor(action) {
  const [verb, card] = action.split(":");
  const origin = endsOf(action)?.origin;
  if (origin) return isReserve(origin) ? [`[data-reserve="${origin[0]}"]`] : [];
  return [
    `[data-action="${action}"]`,
    ...(verb === "play" || verb === "discard" ? [`[data-card="${card}"]`] : []),
  ];
}

/**
 * @param {Controls} controls
 * @param {{log: ReturnType<typeof import("./sheets/log.js").createLog>, live?: Live, coach?: boolean, redraw: () => void, signal: AbortSignal}} parts
 */
export function createLayout(controls, { log, live, coach, redraw, signal }) {
  const element = el("div", { class: coach ? "table coached" : "table" });
  const title = el("h1", { class: "visually-hidden" });
  const seats = [createSeatBar("top", controls), createSeatBar("bottom", controls)];
  const boardArea = createBoardArea(element, controls, signal);
  const stage = createStage(element, boardArea.element, signal);
  const announcer = createAnnouncer(stage);
  const sheets = createSheets(controls, log, { live, redraw, signal });
  const offer = createOfferBanner(controls);
  const consolePanel = createConsole(controls, sheets, { offer: offer.element, coach });
  const drawKeepingFocus = createFocusKeeper(element, signal);
  let question = "";
  /** @type {Scene | undefined} */
  let latest;

  const [top, bottom] = seats.map((seat) => seat.element);
  element.append(
    title,
    announcer.liveRegion,
    top,
    boardArea.element,
    bottom,
    consolePanel.element,
    sheets.aside,
    stage.element,
  );

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!latest || !element.offsetParent || document.querySelector("dialog[open]")) return;
    if (event.key !== "Escape") return pressKey(event, latest, controls);
    sheets.close();
    controls.cancelPremove();
    controls.choose({});
  }
  addEventListener("keydown", onKey, { signal });

  /**
   * @param {Scene} scene
   * @param {GameEvent[]} presentEvents
   */
  function draw(scene, presentEvents) {
    const { view, legal, pending } = scene;
    const names = { white: playerName(view.players, "white"), black: playerName(view.players, "black") };
    Object.assign(element.dataset, {
      status: view.status,
      decision: view.decision ?? "",
      version: view.version,
    });
    if (live) element.dataset.line = live.line;
    element.toggleAttribute("data-mine", legal.length > 0);
    element.toggleAttribute("data-pending", Boolean(pending));
    element.toggleAttribute("data-past", scene.past);
    write(title, t("table.title", names));
    for (const part of [boardArea, ...seats]) part.render(scene);
    offer.render(scene, presentEvents);
    const headline = consolePanel.render(scene, sheets.render(scene, presentEvents));
    if (live) showDecisionInTab(scene, headline);
    // A pass later in the suggestion is left out, as it would point at the button that skips this decision.
    const suggested = scene.suggested?.better.filter((action, index) => index === 0 || action !== "pass");
    const pointed = [...scene.pointed, ...(suggested ?? [])].flatMap(selectorsFor);
    const rescuing = (scene.rescues?.actions ?? []).flatMap((action) => [
      ...selectorsFor(action),
      `[data-held="${action.replace("play:", "")}"]`,
    ]);
    for (const control of element.querySelectorAll("button")) {
      const among = (/** @type {string[]} */ selectors) => selectors.some((each) => control.matches(each));
      control.classList.toggle("pointed", among(pointed));
      if (control.classList.toggle("rescuing", among(rescuing)))
        control.setAttribute("aria-description", t("table.king.saves"));
      else control.removeAttribute("aria-description");
    }
  }

  /**
   * @param {Scene} scene
   * @param {GameEvent[]} presentEvents
   */
  function render(scene, presentEvents) {
    const { view, legal, choice, covered } = scene;
    const origin = selectedOrigin(scene);
    latest = scene;
    const confirming = legal.includes(`withdraw:${origin}`);
    const picked = confirming || (origin && isReserve(origin)) ? choice.origin : undefined;
    const next = JSON.stringify([
      view.version,
      legal.length > 0,
      covered,
      picked,
      choice.card,
      choice.skipping,
      choice.risking,
    ]);
    const newQuestion = next !== question && !scene.past && !scene.pending;
    if (!scene.pending) question = next;
    const onBoard =
      !confirming && (decidesOnBoard(scene) || (legal.length === 0 && !covered && !view.result));
    drawKeepingFocus(() => draw(scene, presentEvents), {
      newQuestion,
      board: onBoard ? boardArea.focus : undefined,
    });
  }

  /** @param {Scene} scene */
  function tick(scene) {
    for (const seat of seats) seat.tick(scene);
  }

  return { element, slots: consolePanel.slots, dock: consolePanel.dock, announcer, sheets, render, tick };
}
