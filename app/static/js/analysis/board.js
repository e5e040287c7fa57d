/**
 * Runs the analysis board: a table at which the viewer plays both sides and chance, with the computer beside it.
 * @import { AnalysedLine } from "../net/wire.js"
 * @import { GameEvent } from "../types.js"
 * @import { Game } from "./lines.js"
 */

import { createCoachedTable } from "../exercise/coached-table.js";
import { errorText, t } from "../i18n.js";
import { shortName } from "../naming.js";
import { untilComputerIsReady } from "../net/computer.js";
import { toolButton } from "../replay/panel.js";
import { isTaken } from "../replay/stepping.js";
import { openStartSheet } from "../start/sheet.js";
import { termsOf } from "../start/terms.js";
import { openDialog } from "../ui/dialog.js";
import { el, loadStyles } from "../ui/dom.js";
import { beginsWith, createSideLines, fetchLine, sharedLength, viewOf } from "./lines.js";
import { briefText } from "./notation.js";
import { createChooser } from "./outcomes.js";
import { createVerdict } from "./verdict.js";

/** A game takes this many actions in one request. */
const MOST_AT_ONCE = 16;
const LISTED_ACTIONS = 12;

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {object} page
 * @param {(actions: string[]) => void} page.onMove Is told of the actions that lead to the position shown.
 * @param {(actions: string[]) => Promise<void>} page.share
 * @param {HTMLElement} page.exit This button leaves the board.
 * @param {AbortSignal} [page.signal]
 */
export function createAnalysisBoard(root, game, { onMove, share, exit, signal }) {
  const sideLines = createSideLines(game.actions);
  const verdict = createVerdict((actions) => attempt(() => play(actions)), preview);
  const coached = createCoachedTable(root, verdict.element, { act: (action) => play([action]) });
  const attempt = (/** @type {() => Promise<unknown>} */ task) => coached.table().attempt(task);
  /** @type {Map<string, AnalysedLine>} */
  const judged = new Map();
  /** The viewer steps along this line, and has asked for the position after `depth` of its actions. */
  let wanted = { line: game.actions, depth: 0 };
  /** @type {{actions: string[], answer: AnalysedLine, place: typeof wanted} | undefined} */
  let shown;
  /** @type {ReturnType<typeof createChooser> | undefined} */
  let chooser;
  let [eventCount, isSearching] = [0, false];

  /** @param {string[]} [actions] */
  function preview(actions = judged.get(String(shown?.actions))?.best?.[0].actions ?? []) {
    coached.table().suggest(actions.filter((action) => action !== "pass"));
  }

  /** Has the computer search the position shown. One search runs at a time, so stepping on skips the others. */
  async function search() {
    if (isSearching) return;
    isSearching = true;
    try {
      while (shown && !judged.has(String(shown.actions))) {
        const { actions } = shown;
        judged.set(String(actions), await fetchLine(game, actions, { search: true }));
      }
      showVerdict();
    } catch (error) {
      const again = el("button", { type: "button", class: "button", onclick: search }, t("app.retry"));
      if (Object(error).reason !== "getting_ready") verdict.say(errorText(error), " ", again);
      else {
        const report = (/** @type {number} */ percent) =>
          verdict.say(t("error.unavailable.getting_ready", { percent }));
        untilComputerIsReady(report, () => !signal?.aborted).then(() =>
          signal?.aborted ? undefined : search(),
        );
      }
    } finally {
      isSearching = false;
    }
  }

  function showVerdict() {
    const line = judged.get(String(shown?.actions));
    if (!line) return;
    verdict.show(line, viewOf(game, line));
    if (line.outcomes) chooser?.addChances(line.outcomes, line.view.position.turn === "white");
    preview();
  }

  /**
   * @param {AnalysedLine} answer
   * @param {boolean} reset The answer's events are all since the game's beginning.
   */
  function draw(answer, reset) {
    const view = { ...viewOf(game, answer), seenFrom: game.you ?? "white" };
    if (reset) eventCount = 0;
    const events = /** @type {GameEvent[]} */ (answer.events.map((event) => ({ ...event, n: ++eventCount })));
    const hadFocus = chooser?.element.contains(document.activeElement);
    // The chooser goes first, so that the table's own controls can take the focus.
    chooser?.element.remove();
    coached.show({ view, events }, { reset });
    const { element, slots, point } = coached.table();
    element.classList.add("analysing");
    if (!tools.isConnected) slots.steps.append(tools);
    point([], view.actor && t(`decision.${view.decision}.theirs`, { name: shortName(view, view.actor) }));
    chooser = answer.outcomes && createChooser(answer.outcomes, (action) => attempt(() => play([action])));
    if (chooser) slots.controls.append(chooser.element);
    if (hadFocus || document.activeElement === document.body)
      chooser?.element.querySelector("button")?.focus({ preventScroll: true });
    back.setAttribute("aria-disabled", String(wanted.depth === 0));
    forward.setAttribute("aria-disabled", String(wanted.depth === wanted.line.length));
  }

  /**
   * Shows the position after these actions. They are kept as a side line only once the server has accepted them.
   * @param {string[]} actions
   * @param {string[]} [line] The viewer steps on along this line.
   */
  async function goTo(actions, line = wanted.line) {
    const place = { line, depth: actions.length };
    const from = shown && beginsWith(actions, shown.actions) ? shown : undefined;
    wanted = place;
    try {
      const answer = await fetchLine(game, actions, { since: from?.actions.length ?? 0 });
      if (wanted !== place) return;
      place.line = sideLines.through(actions, line);
      shown = { actions, answer, place };
      draw(answer, !from);
    } catch (error) {
      if (wanted === place && shown) wanted = shown.place;
      throw error;
    }
    onMove(actions);
    verdict.say(t("board.thinking"));
    search();
  }

  /** @param {string[]} actions */
  const play = (actions) => goTo([...(shown?.actions ?? []), ...actions]);

  /** @param {number} count */
  function step(count) {
    const depth = wanted.depth + count;
    if (depth >= 0 && depth <= wanted.line.length) attempt(() => goTo(wanted.line.slice(0, depth)));
  }

  function listLines() {
    const rows = sideLines.all().map((line) => {
      const own = line.slice(sharedLength(line, game.actions));
      const text = briefText(own.slice(0, LISTED_ACTIONS)) + (own.length > LISTED_ACTIONS ? " …" : "");
      const onclick = () => {
        dialog.close();
        attempt(() => goTo(line, line));
      };
      return el(
        "li",
        {},
        el("button", { type: "button", "aria-current": String(line === wanted.line), onclick }, text),
      );
    });
    const content = [rows.length > 0 ? el("ol", {}, ...rows) : el("p", {}, t("board.no_lines"))];
    const dialog = openDialog({ title: t("board.lines"), className: "side-lines large", content });
  }

  /** A game begins with a turn, so what the line has played of its last one is played again, up to the first chance. */
  async function playOn() {
    if (!shown) return;
    const view = viewOf(game, shown.answer);
    if (view.result) return coached.table().say(t("error.game_over"));
    const { position, actions } = shown.answer.turn;
    const end = actions.findIndex((action) => /^(die|card):/.test(action));
    const opening = actions.slice(0, end < 0 ? actions.length : end).slice(0, MOST_AT_ONCE);
    const color = game.you ?? position.turn;
    const terms = { options: termsOf(view).options, color, rated: false };
    await openStartSheet({ title: t("editor.play"), terms, position, opening });
  }

  const [back, forward] = [
    toolButton({ name: "line-back", label: t("board.back"), symbol: "prev", run: () => step(-1) }),
    toolButton({ name: "line-on", label: t("board.forward"), symbol: "next", run: () => step(1) }),
  ];
  const tools = el(
    "div",
    { class: "line-tools" },
    back,
    forward,
    toolButton({ name: "lines", label: t("board.lines"), symbol: "list", run: listLines }),
    toolButton({ name: "play-on", label: t("board.play_on"), symbol: "play", run: () => attempt(playOn) }),
    toolButton({
      name: "share-line",
      label: t("replay.share"),
      symbol: "share",
      run: () => attempt(() => share(shown?.actions ?? [])),
    }),
    exit,
  );
  addEventListener(
    "keydown",
    (event) => {
      const count = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (count && tools.offsetParent && !isTaken(event)) step(count);
    },
    { signal },
  );
  signal?.addEventListener("abort", () => coached.table()?.destroy());

  return {
    table: coached.table,
    actions: () => shown?.actions ?? [],
    focus: () => forward.focus({ preventScroll: true }),

    /** @param {string[]} actions */
    async open(actions) {
      shown = undefined;
      await loadStyles("css/replay/analysis.css");
      await goTo(actions, game.actions);
    },
  };
}
