/**
 * Holds the table's state: the game, the moment shown and any half-made choice. Its parts draw from a Scene.
 * @import { Color, GameEvent, Source, Update, View } from "../types.js"
 * @import { Choice, Controls, Scene } from "./state/scene.js"
 * @typedef {{view: View, events: GameEvent[]}} Moment
 */

import { followRules } from "../house-rules/words.js";
import { untilComputerIsReady } from "../net/computer.js";
import { onPreference } from "../storage/preferences.js";
import { otherColor } from "../storage/seats.js";
import { SETTING_NAMES, setting } from "../storage/settings.js";
import { confirmDialog } from "../ui/dialog.js";
import { play, playStart } from "./feedback/sounds.js";
import { refusalText } from "./feedback/wording.js";
import { createHint } from "./input/hint.js";
import { createPremove } from "./input/premove.js";
import { createSender } from "./input/sender.js";
import { createLayout } from "./layout.js";
import { claimWait } from "./panels/endings.js";
import { createLog } from "./sheets/log.js";
import { extendHistory } from "./state/history.js";
import { endsOf, originsOf } from "./state/notation.js";
import { predict } from "./state/prediction.js";
import { withoutHands } from "./state/secrets.js";
import { threatsIn } from "./state/threats.js";
import { claimWindow } from "./window.js";

const TICK_MS = 100;
const NOTICE_MS = 7000;

/**
 * @param {Moment | undefined} moment
 * @param {Update} update
 * @returns {Moment}
 */
const advance = (moment, { view, events, reset }) => ({
  view,
  events: extendHistory(reset || !moment ? [] : moment.events, events),
});

/**
 * @param {HTMLElement} root The table replaces this element's content.
 * @param {Source} source
 * @param {{coach?: boolean} & Pick<Controls, "openReplay" | "showAgain" | "goToRematch">} [options]
 */
export function mountTable(root, source, { coach, openReplay, showAgain, goToRematch } = {}) {
  const { live } = source;
  const lifetime = new AbortController();
  /** @type {Moment} */
  let present;
  /** @type {{moment?: Moment, stop?: (() => void) | void} | undefined} */
  let past;
  /** @type {Scene | undefined} */
  let scene;
  /**
   * @type {Pick<Scene, "choice" | "notice" | "pointed" | "instruction" | "suggested" | "compiled" | "rescues">
   *   & {flipped?: boolean, uncoveredFor?: Color}}
   */
  const local = { choice: {}, pointed: [] };
  let noticeTimer = 0;
  let claimable = false;
  let warnedOf = "";
  /** @type {Map<AbortController, (view: View) => unknown>} Maps each open question to its condition. */
  const questions = new Map();

  /** @returns {Scene} */
  function compose() {
    const now = present.view;
    const shared = Boolean(live?.seat?.otherToken) && now.status === "playing";
    const covered = shared && (local.uncoveredFor !== now.actor || now.you !== now.actor);
    const mine = Boolean(source.act && now.legal?.length);
    const sent = sender.pending();
    const [pending] = sent;
    const shown = past?.moment ?? present;
    const predicted = pending && now.you && now.legal?.includes(pending) && shown === present;
    const view = predicted && now.you ? predict(now, sent, now.you) : shown.view;
    const home = now.seenFrom ?? (shared ? now.actor : now.you) ?? "white";
    const legal = mine && shown === present && !covered ? (now.legal ?? []) : [];
    const hinted = legal.length > 0 && !pending ? hint.shown() : undefined;
    return {
      view: covered ? withoutHands(view) : view,
      present: now,
      events: shown.events,
      past: shown !== present,
      triable: shown !== present && Boolean(table.onTry),
      bottom: local.flipped ? otherColor(home) : home,
      legal,
      // The guided game has no shortcuts, because it teaches each step separately.
      shortcuts: live && legal.length > 0 ? (now.hints?.after_save ?? now.hints?.after_pass ?? []) : [],
      ...(shown === present ? premove.shownIn(now) : { premovable: [] }),
      rescues: legal.length > 0 && !pending && setting("kingWarning") ? local.rescues : undefined,
      choice: local.choice,
      notice: local.notice,
      pointed: local.pointed,
      instruction: local.instruction,
      suggested: pending
        ? undefined
        : hinted
          ? { better: hinted.actions, played: hinted.threat }
          : local.suggested,
      hint: hinted?.text,
      compiled: local.compiled,
      mine,
      covered,
      pending,
      waiting: sender.waitingText(),
      tooLate: sender.tooLate(),
      live,
    };
  }

  function redraw() {
    if (!present || lifetime.signal.aborted) return;
    scene = compose();
    layout.render(scene, present.events);
    if (live) screen.render(present.view);
  }

  /** @param {Partial<typeof local>} change */
  function set(change) {
    Object.assign(local, change);
    redraw();
  }

  /** @param {string} [notice] Leave it out to remove the current notice. */
  function say(notice) {
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => set({ notice: undefined }), NOTICE_MS);
    set({ notice });
  }

  const sender = createSender(source, { view: () => present.view, redraw, say });
  const premove = createPremove(live, sender.act);
  const hint = createHint(live, { view: () => present.view, say });

  /**
   * Tells whether to warn that a roll or draw would leave the last king open to capture. It warns once for
   * each board, and only while an undo, a card or a purchase can help.
   * @param {string} action
   */
  function needsWarning(action) {
    const { hints, position, turn_number } = present.view;
    const situation = JSON.stringify([turn_number, position.board, position.traitor.at]);
    const avoidable = hints?.undo || local.rescues?.actions.length;
    const risky = (action === "roll" || action === "draw") && threatsIn(present).lastKingOpen && avoidable;
    if (!risky || situation === warnedOf) return false;
    warnedOf = situation;
    return true;
  }

  /** @type {Controls} */
  const controls = {
    act(action) {
      local.notice = undefined;
      layout.sheets.close();
      const early = scene?.premovable ?? [];
      if (early.length > 0 && endsOf(action)) {
        premove.choose(early.find((each) => each === action));
        set({ choice: {} });
      } else if (needsWarning(action)) set({ choice: { risking: action } });
      else sender.act(action);
    },
    tryOut: (origin, action) => table.onTry?.(origin, action),
    cancelPremove() {
      premove.choose();
      redraw();
    },
    command: sender.command,
    async confirm(words, holds) {
      const question = new AbortController();
      questions.set(question, holds);
      return confirmDialog({ ...words, signal: question.signal }).finally(() => questions.delete(question));
    },
    askForHint: () => controls.attempt(hint.ask),
    choose(choice) {
      if (choice.peek || choice.card) layout.sheets.close();
      set({ choice, notice: undefined });
    },
    uncover: () => set({ uncoveredFor: present.view.actor, notice: undefined }),
    flip: () => set({ flipped: !local.flipped }),
    attempt: (task) =>
      task().then(redraw, (error) =>
        say(refusalText(error instanceof TypeError ? { code: "network" } : error)),
      ),
    present: () => present.view,
    say,
    openReplay,
    showAgain,
    goToRematch,
  };

  async function loadEarlier() {
    const first = present.events[0].n;
    const earlier = (await live?.earlier(first)) ?? [];
    if (present.events[0].n === first) present.events = extendHistory([], [...earlier, ...present.events]);
  }

  const log = createLog(
    () => controls.attempt(loadEarlier),
    (n) => table.onLogClick?.(n),
  );
  const layout = createLayout(controls, { log, live, coach, redraw, signal: lifetime.signal });
  const screen = claimWindow(layout.element, layout.dock, lifetime.signal);

  /**
   * @param {Update} update
   * @param {boolean} seen
   */
  function announce({ view, events, reset }, seen) {
    if (!reset) layout.announcer.announce(events, view, seen);
  }

  /** @param {View} view */
  async function findRescues({ hints, version, you }) {
    if (!live || !hints?.last_king_open || !setting("kingWarning")) return;
    // Without an answer the warning still names the attacker.
    const rescues = await live.rescues().catch(() => undefined);
    if (present.view.version === version && present.view.you === you) set({ rescues });
  }

  const waitsForCompiler = () => present.view.computer_waits === "getting_ready" && !lifetime.signal.aborted;

  /** @param {Update} update */
  function receive(update) {
    const before = present?.view;
    const { view } = update;
    if (!before) followRules(view);
    if (before && view.version !== before.version)
      hint.follow(sender.pending().slice(0, view.version - before.version));
    present = advance(present, update);
    const origin = scene?.premovable.length ? local.choice.origin : undefined;
    if (view.version !== before?.version)
      Object.assign(local, {
        choice: origin && premove.keeps(origin, view) ? { origin } : {},
        notice: undefined,
        suggested: undefined,
        rescues: undefined,
      });
    if (view.version !== before?.version || view.you !== before.you) findRescues(view);
    if (view.actor !== before?.actor) local.uncoveredFor = undefined;
    for (const [question, holds] of questions) if (!holds(view)) question.abort();
    if (waitsForCompiler() && !before?.computer_waits)
      untilComputerIsReady((compiled) => set({ compiled }), waitsForCompiler);
    if (live && !before && view.you && view.can_abort) playStart(view.id);
    const mustDecide = view.legal && before && !before.legal;
    if (mustDecide) play("decide");
    // At a shared device, switching to the other seat also brings legal actions. That is no news, so the
    // version must differ too.
    const news = mustDecide && view.version !== before.version;
    if (news || view.status !== before?.status) layout.sheets.closeUnlessWriting();
    premove.playIfDue(view);
    redraw();
    announce(update, !past);
  }

  const ticker = setInterval(() => {
    if (!scene?.present.clock && !scene?.present.idle) return;
    layout.tick(scene);
    if (claimable === (claimWait(scene) ?? 1) <= 0) return;
    claimable = !claimable;
    redraw();
  }, TICK_MS);

  const table = {
    element: layout.element,
    slots: layout.slots,
    settled: layout.announcer.settled,
    attempt: controls.attempt,
    /** @type {((n: number) => void) | undefined} */
    onLogClick: undefined,
    /** @type {Controls["tryOut"] | undefined} */
    onTry: undefined,
    say,

    /** @type {Controls["tryOut"]} Goes on with what the player has begun on another table. */
    pickUp(origin, action) {
      if (action) controls.act(action);
      else if (originsOf(present.view.legal ?? []).includes(origin)) controls.choose({ origin });
    },

    /**
     * Points at the actions that a coach asks for.
     * @param {string[]} actions
     * @param {string} [instruction]
     */
    point: (actions, instruction) => set({ pointed: actions, instruction }),

    /**
     * Draws actions that could be played from the shown moment, until another moment is shown.
     * @param {string[]} better
     * @param {string[]} [played] They are drawn as the worse choice.
     */
    suggest: (better, played = []) => set({ suggested: { better, played } }),

    /** @param {Source | null} other Is shown instead of the present. Null returns to the present. */
    lookAt(other) {
      past?.stop?.();
      /** @type {typeof past} */
      const look = other ? {} : undefined;
      past = look;
      layout.announcer.clear();
      if (look) {
        look.stop = other?.subscribe((update) => {
          look.moment = advance(look.moment, update);
          local.suggested = undefined;
          layout.announcer.clear();
          redraw();
          announce(update, true);
        });
      }
      set({ choice: {}, notice: undefined, suggested: undefined });
    },

    destroy() {
      layout.element.remove();
      lifetime.abort();
      clearInterval(ticker);
      past?.stop?.();
      unsubscribe?.();
    },
  };

  for (const name of SETTING_NAMES) onPreference(name, redraw);
  root.replaceChildren(layout.element);
  const unsubscribe = source.subscribe(receive);
  for (const { frame, answered } of live?.unanswered ?? [])
    sender.follow(frame.actions ?? [frame.type], () => answered, frame.version);
  if (live || coach) screen.show();
  return table;
}
