/**
 * Turns a table into a replay: its decision buttons give way to a chart, a slider and the steps.
 * @import { mountTable } from "../table/table.js"
 * @import { Cursor } from "./cursor.js"
 * @typedef {ReturnType<typeof mountTable>} Table
 * @typedef {{table: Table, cursor: Cursor, panel: ReturnType<typeof attachPanel>}} Replay
 */

import { t } from "../i18n.js";
import { resultWords, shortName } from "../naming.js";
import { eventText, isReader } from "../table/feedback/wording.js";
import { withoutRepeatedGains } from "../table/state/history.js";
import { el, icon } from "../ui/dom.js";
import { createBalance } from "./balance.js";
import { createHands } from "./hands.js";
import { createStepping } from "./stepping.js";

/** @param {{name: string, label: string, symbol: string, run: () => unknown, tone?: string}} tool */
export function toolButton({ name, label, symbol, run, tone = "" }) {
  const look = { type: "button", class: `button tool ${tone}`, "data-replay": name };
  return el("button", { ...look, onclick: () => run() }, icon(symbol), el("span", {}, label));
}

/**
 * @param {Table} table
 * @param {Cursor} cursor
 * @param {number} [forgedAt] This moment has the first roll or draw that the seed does not give.
 */
export function attachPanel(table, cursor, forgedAt = -1) {
  const life = new AbortController();
  const stepping = createStepping(cursor, life.signal);
  const balance = createBalance(cursor);
  const hands = createHands();
  const caption = el("p", { class: "replay-caption" });
  const tools = el("div", { class: "replay-tools" });
  const graph = el("div", { class: "replay-graph" }, ...balance.parts);
  const panel = el(
    "div",
    { class: "replay" },
    hands.element,
    graph,
    stepping.slider,
    stepping.buttons,
    tools,
  );
  cursor.subscribe(() => {
    const index = cursor.index();
    const { view, events } = cursor.moments[index];
    const sentences = withoutRepeatedGains(events)
      .filter(({ type }) => type !== "turn" && type !== "start")
      // The headline names the winner already.
      .flatMap(
        (event) =>
          (event.type === "end" && view.result
            ? resultWords(view.result, view).why
            : eventText(event, view)) ?? [],
      );
    // When one action has many effects, its player is named only once.
    const by = events[0]?.by;
    const name = by && `${isReader(view, by) ? t("event.you") : shortName(view, by)} `;
    const told = sentences.map((text, place) =>
      name && text.startsWith(name) && sentences[place - 1]?.startsWith(name)
        ? text.slice(name.length)
        : text,
    );
    const isForged = forgedAt >= 0 && index >= forgedAt;
    if (isForged) told.unshift(t(index === forgedAt ? "replay.forged" : "replay.after_forgery"));
    caption.classList.toggle("forged", isForged);
    panel.dataset.moment = String(index);
    caption.textContent = told.join(" · ").replaceAll(". · ", " · ");
    stepping.show(index, told[0] ?? "");
    balance.show(index);
    hands.show(view);
  });
  // A click on the board returns the focus to the slider, so that the arrow keys keep stepping.
  const focus = () => stepping.slider.focus({ preventScroll: true });
  table.element.querySelector(".board-area")?.addEventListener("click", focus, { signal: life.signal });
  table.slots.caption.replaceChildren(caption);
  table.slots.controls.replaceChildren(panel);
  table.element.classList.add("replaying");
  table.lookAt(cursor);
  table.onLogClick = cursor.goToEvent;

  function detach() {
    life.abort();
    panel.remove();
    caption.remove();
    table.element.classList.remove("replaying");
    table.onLogClick = undefined;
    table.onTry = undefined;
    table.lookAt(null);
  }

  return { element: panel, tools, signal: life.signal, focus, detach };
}
