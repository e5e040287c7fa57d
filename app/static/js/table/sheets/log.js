/**
 * @import { GameEvent, View } from "../../types.js"
 * @import { Scene } from "../state/scene.js"
 */

import { gameArt } from "../../board/artwork.js";
import { t } from "../../i18n.js";
import { el } from "../../ui/dom.js";
import { eventText } from "../feedback/wording.js";
import { button } from "../parts.js";
import { recentEvents } from "../state/history.js";

/** A long game's log begins at a multiple of this many events, since thousands of lines are slow to lay out. */
const EVENTS_PER_PAGE = 500;

/**
 * @param {GameEvent} event
 * @param {View} view
 */
function logLine(event, view) {
  const text = eventText(event, view);
  if (!text) return undefined;
  const mark =
    event.type === "roll" ? gameArt(`die-${event.face}`) : el("i", { class: event.by && `side ${event.by}` });
  const look = { "data-n": event.n, "data-type": event.type, "data-captured": Boolean(event.captured) };
  return el("li", look, mark, el("span", {}, text));
}

/**
 * Creates a list that grows at its end, and keeps that end in sight unless the reader has scrolled up.
 * @param {string} label
 * @param {(event: GameEvent, view: View) => HTMLElement | undefined} line
 */
export function createScroll(label, line) {
  const list = el("ol", { class: "lines" });
  const element = el("div", { class: "scroll", role: "group", "aria-label": label, tabindex: 0 }, list);
  /** @type {{event: GameEvent, node: HTMLElement | undefined}[]} */
  const shown = [];
  let players = "";
  const toEnd = () => element.scrollTo(0, element.scrollHeight);
  new ResizeObserver(toEnd).observe(element);

  /**
   * @param {GameEvent[]} events
   * @param {View} view
   */
  function render(events, view) {
    const renamed = players !== JSON.stringify(view.players);
    players = JSON.stringify(view.players);
    let same = 0;
    while (!renamed && same < shown.length && shown[same].event === events[same]) same++;
    if (same === events.length && same === shown.length) return;
    // Measuring costs a layout of the page. A closed sheet needs none, since it opens at its end.
    const inSight = !element.closest("[hidden]");
    const fromEnd = inSight ? element.scrollHeight - element.scrollTop : 0;
    const atEnd = inSight && fromEnd - element.clientHeight < 40;
    for (const { node } of shown.splice(same)) node?.remove();
    for (const event of events.slice(same)) {
      const node = line(event, view);
      shown.push({ event, node });
      if (node) list.append(node);
    }
    if (atEnd) toEnd();
    else if (inSight && same === 0) element.scrollTo(0, element.scrollHeight - fromEnd);
  }

  return { element, render, toEnd };
}

/**
 * @param {() => void} loadEarlier
 * @param {(n: number) => void} lineClicked
 */
export function createLog(loadEarlier, lineClicked) {
  const scroll = createScroll(t("table.log"), logLine);
  const earlier = button({ id: "earlier", label: t("table.earlier"), tone: "quiet", run: showEarlier });
  let pages = 1;
  /** @type {Scene | undefined} */
  let drawn;
  scroll.element.prepend(earlier);
  /** @type {(Element | null)[]} */
  let recent = [];
  scroll.element.addEventListener("click", ({ target }) => {
    const n = target instanceof Element && target.closest("[data-n]")?.getAttribute("data-n");
    if (n) lineClicked(Number(n));
  });

  /** @param {Scene} scene */
  const leftOut = ({ events }) =>
    EVENTS_PER_PAGE * Math.max(0, Math.floor(events.length / EVENTS_PER_PAGE) - pages);

  function showEarlier() {
    const atHand = drawn && leftOut(drawn) > 0 ? drawn : undefined;
    pages++;
    return atHand ? render(atHand) : loadEarlier();
  }

  /** @param {Scene} scene */
  function render(scene) {
    const { events, view, live, past } = scene;
    drawn = scene;
    earlier.hidden = leftOut(scene) === 0 && (!live || past || (events[0]?.n ?? 1) === 1);
    scroll.render(events.slice(leftOut(scene)), view);
    // A wide window has no recap, so its log sets off the same lines.
    for (const line of recent) line?.classList.remove("recent");
    recent = recentEvents(events, live?.seat?.otherToken ? undefined : view.you).map(({ n }) =>
      scroll.element.querySelector(`[data-n="${n}"]`),
    );
    for (const line of recent) line?.classList.add("recent");
  }

  return { element: el("section", { class: "log" }, el("h2", {}, t("table.log")), scroll.element), render };
}
