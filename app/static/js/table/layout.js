/**
 * Puts the table's parts together, and draws them all from one scene.
 * @import { GameEvent, Live } from "../types.js"
 * @import { Controls, Scene } from "./state/scene.js"
 */

import { el, icon } from "../dom.js";
import { t } from "../i18n.js";
import { playerName } from "../naming.js";
import { createAnnouncer } from "./feedback/announcer.js";
import { showInTab } from "./feedback/attention.js";
import { createBoardArea } from "./input/board-input.js";
import { createFocusKeeper } from "./input/focus.js";
import { decidesOnBoard } from "./input/selection.js";
import { createConsole } from "./panels/console.js";
import { createOfferBanner } from "./panels/endings.js";
import { createSeatBar } from "./panels/seat-bar.js";
import { createSide } from "./panels/side.js";
import { refill, write } from "./parts.js";
import { endsOf, isReserve, selectedOrigin } from "./state/notation.js";

/**
 * The controls that lead to an action.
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
 * @param {{log: ReturnType<typeof import("./panels/log.js").createLog>, live?: Live, coach?: boolean, signal: AbortSignal}} parts
 */
export function createLayout(controls, { log, live, coach, signal }) {
  const element = el("div", { class: coach ? "table coached" : "table" });
  const title = el("h1", { class: "visually-hidden" });
  const seats = [createSeatBar("top", controls), createSeatBar("bottom", controls)];
  const boardArea = createBoardArea(element, controls, signal);
  const announcer = createAnnouncer();
  const side = createSide(controls, log, live);
  const offer = createOfferBanner(controls);
  const consolePanel = createConsole(controls, side.sheetButtons, offer.element);
  const line = el("div", { class: "line-state", role: "alert" });
  const drawKeepingFocus = createFocusKeeper(element, signal);
  let question = "";

  boardArea.element.append(announcer.element, line);
  boardArea.element.addEventListener("pointerdown", announcer.clear);
  const [top, bottom] = seats.map((seat) => seat.element);
  element.append(
    title,
    announcer.liveRegion,
    top,
    boardArea.element,
    bottom,
    consolePanel.element,
    side.element,
  );
  element.addEventListener("keydown", ({ key }) => key === "Escape" && controls.choose({}));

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
    for (const part of [boardArea, announcer, ...seats]) part.render(scene);
    offer.render(scene, presentEvents);
    // Banners move off the board while the player decides there.
    const bannerHost = decidesOnBoard(scene) ? consolePanel.element : boardArea.element;
    if (announcer.element.parentElement !== bannerHost) bannerHost.append(announcer.element);
    side.render(scene, presentEvents);
    const headline = consolePanel.render(scene);
    if (live) showInTab(scene, headline);
    const offline = live?.line === "offline";
    refill(line, offline, () => [offline && el("p", {}, icon("offline"), t("table.offline"))]);
    const pointed = scene.pointed.flatMap(selectorsFor);
    for (const control of element.querySelectorAll("button")) {
      control.classList.toggle(
        "pointed",
        pointed.some((selector) => control.matches(selector)),
      );
    }
  }

  /**
   * @param {Scene} scene
   * @param {GameEvent[]} presentEvents
   */
  function render(scene, presentEvents) {
    const { view, legal, choice, covered } = scene;
    const origin = selectedOrigin(scene);
    const confirming = legal.includes(`withdraw:${origin}`);
    const picked = confirming || (origin && isReserve(origin)) ? choice.origin : undefined;
    const next = JSON.stringify([
      view.version,
      legal.length > 0,
      covered,
      picked,
      choice.card,
      choice.skipping,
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

  return { element, slots: consolePanel.slots, announcer, side, render, tick };
}
