/**
 * Turns a table into a replay: its decision buttons give way to a chart, a slider and the steps.
 * @import { mountTable } from "../table/table.js"
 * @import { Cursor } from "./cursor.js"
 * @typedef {ReturnType<typeof mountTable>} Table
 * @typedef {{show: (index?: number) => void}} MountedGraph `show` gets no index while the graph is hidden.
 * @typedef {{label: string, mount: (host: HTMLElement) => Promise<MountedGraph>}} Graph
 */

import { t } from "../i18n.js";
import { resultWords, shortName } from "../naming.js";
import { eventText, isReader } from "../table/feedback/wording.js";
import { withoutRepeatedGains } from "../table/state/history.js";
import { el, icon } from "../ui/dom.js";
import { createBalance } from "./balance.js";
import { createHands } from "./hands.js";
import { createStepping } from "./stepping.js";

/**
 * @param {{name: string, label: string, symbol: string, run: () => unknown, tone?: string}} tool
 *   With a `tone`, the label is shown at any width.
 */
export function toolButton({ name, label, symbol, run, tone }) {
  const attributes = {
    type: "button",
    class: `button ${tone ?? "compact"}`,
    title: label,
    onclick: () => run(),
  };
  return el("button", { ...attributes, "data-replay": name }, icon(symbol), el("span", {}, label));
}

/**
 * Creates a button that swaps the chart of material and money for another graph, and back.
 * @param {Table} table
 * @param {Cursor} cursor
 * @param {Graph} graph
 * @param {HTMLElement[]} replaced
 */
function createSwitch(table, cursor, graph, replaced) {
  const host = el("div", { class: "replay-graph", hidden: true });
  /** @type {MountedGraph | undefined} */
  let mounted;
  let asked = false;
  const show = () => mounted?.show(host.hidden || !host.isConnected ? undefined : cursor.index());

  async function toggle() {
    host.hidden = !host.hidden;
    for (const element of replaced) element.hidden = !host.hidden;
    button.setAttribute("aria-pressed", String(!host.hidden));
    if (asked) return show();
    asked = true;
    try {
      mounted = await graph.mount(host);
      show();
    } finally {
      asked = Boolean(mounted);
    }
  }

  const run = () => table.attempt(toggle);
  const button = toolButton({
    name: "graph",
    label: graph.label,
    symbol: "computer",
    run,
    tone: "graph-switch",
  });
  button.setAttribute("aria-pressed", "false");
  return { host, button, show };
}

/**
 * @param {Table} table
 * @param {Cursor} cursor
 * @param {{tools?: HTMLElement[], graph?: Graph, forgedAt?: number}} extras
 *   `forgedAt` is the moment with the first roll or draw that the seed does not give.
 */
export function attachPanel(table, cursor, { tools = [], graph, forgedAt = -1 }) {
  const life = new AbortController();
  const stepping = createStepping(cursor, life.signal);
  const balance = createBalance(cursor);
  const balanceHost = el("div", { class: "replay-graph" }, ...balance.parts);
  const other = graph && createSwitch(table, cursor, graph, [balanceHost]);
  const hands = createHands();
  const caption = el("p", { class: "replay-caption" });
  const panel = el(
    "div",
    { class: "replay" },
    hands.element,
    balanceHost,
    other?.host,
    other?.button,
    stepping.slider,
    stepping.buttons,
    el("div", { class: "replay-tools" }, ...tools),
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
  // The graph subscribes after the table, which wipes the graph's marks off the board at each step.
  if (other) cursor.subscribe(other.show);
  table.onLogClick = cursor.goToEvent;

  function detach() {
    life.abort();
    panel.remove();
    other?.show();
    caption.remove();
    table.element.classList.remove("replaying");
    table.onLogClick = undefined;
    table.lookAt(null);
  }

  return { signal: life.signal, focus, detach };
}
