/**
 * The table: it holds what the viewer sees and has half chosen, and turns that into a scene for its parts.
 * @import { Color, GameEvent, Source, Update, View } from "../types.js"
 * @import { Choice, Controls, Scene } from "./state/scene.js"
 * @typedef {{view: View, events: GameEvent[]}} Moment
 */

import { toast } from "../dialog.js";
import { t } from "../i18n.js";
import { onPreference } from "../preferences.js";
import { play } from "./feedback/sounds.js";
import { refusalText } from "./feedback/wording.js";
import { createActing } from "./input/acting.js";
import { createLayout } from "./layout.js";
import { claimWait } from "./panels/endings.js";
import { createLog } from "./panels/log.js";
import { extendHistory, withoutEchoes } from "./state/history.js";
import { foresee } from "./state/prediction.js";
import { other } from "./state/scene.js";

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
 * @param {View} view
 * @returns {View}
 */
function withoutHands(view) {
  const { white, black } = view.position;
  const closed = { white: { ...white, hand: undefined }, black: { ...black, hand: undefined } };
  return { ...view, position: { ...view.position, ...closed } };
}

/**
 * On a small screen the table is as tall as the window, so the page's header is scrolled away whenever
 * the phone turns. The height alone also changes while the reader scrolls.
 * @param {HTMLElement} element
 * @param {boolean} atOnce
 */
function keepInView(element, atOnce) {
  let width = innerWidth;
  if (atOnce) element.scrollIntoView({ block: "end" });
  new ResizeObserver(() => {
    if (innerWidth !== width) element.scrollIntoView({ block: "end" });
    width = innerWidth;
  }).observe(element);
}

/**
 * @param {HTMLElement} root Its content is replaced.
 * @param {Source} source
 * @param {{coach?: boolean} & Pick<Controls, "openReplay" | "goToRematch">} [options]
 */
export function mountTable(root, source, { coach, openReplay, goToRematch } = {}) {
  const { live } = source;
  const life = new AbortController();
  /** @type {Moment} */
  let present;
  /** @type {{moment?: Moment, stop?: (() => void) | void} | undefined} */
  let past;
  /** @type {Scene | undefined} */
  let scene;
  /** @type {{choice: Choice, notice?: string, pointed: string[], flipped?: boolean, uncoveredFor?: Color}} */
  const local = { choice: {}, pointed: [] };
  let noticeTimer = 0;
  let claimable = false;

  /** @returns {Scene} */
  function compose() {
    const now = present.view;
    const shared = Boolean(live?.seat?.otherToken) && now.status === "playing";
    const covered = shared && (local.uncoveredFor !== now.actor || now.you !== now.actor);
    const mine = Boolean(source.act && now.legal?.length);
    const pending = acting.pending();
    const shown = past?.moment ?? present;
    const foreseen = pending && now.you && now.legal?.includes(pending) && shown === present;
    const view = foreseen && now.you ? foresee(now, pending, now.you) : shown.view;
    const home = (shared ? now.actor : now.you) ?? "white";
    return {
      view: covered ? withoutHands(view) : view,
      present: now,
      events: shown.events,
      past: shown !== present,
      bottom: local.flipped ? other(home) : home,
      legal: mine && shown === present && !covered ? (now.legal ?? []) : [],
      choice: local.choice,
      notice: local.notice,
      pointed: local.pointed,
      mine,
      covered,
      pending,
      waiting: acting.waitingText(),
      tooLate: acting.tooLate(),
      live,
    };
  }

  function redraw() {
    if (!present || life.signal.aborted) return;
    scene = compose();
    layout.render(scene, present.events);
  }

  /** @param {Partial<typeof local>} change */
  function set(change) {
    Object.assign(local, change);
    redraw();
  }

  /** @param {string} notice */
  function say(notice) {
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => set({ notice: undefined }), NOTICE_MS);
    set({ notice });
  }

  const acting = createActing(source, { view: () => present.view, redraw, say });

  /** @type {Controls} */
  const controls = {
    act(action) {
      local.notice = undefined;
      acting.act(action);
    },
    command: acting.command,
    choose: (choice) => set({ choice, notice: undefined }),
    uncover: () => set({ uncoveredFor: present.view.actor, notice: undefined }),
    flip: () => set({ flipped: !local.flipped }),
    attempt: (task) =>
      task().then(redraw, (error) =>
        say(refusalText(error instanceof TypeError ? { code: "network" } : error)),
      ),
    present: () => present.view,
    say,
    openReplay,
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
  const layout = createLayout(controls, { log, live, coach, signal: life.signal });

  /** @param {Update} update */
  function announce({ view, events, reset }) {
    if (!reset) for (const event of withoutEchoes(events)) layout.herald.announce(event, view);
  }

  /** @param {Update} update */
  function receive(update) {
    const before = present?.view;
    const { view } = update;
    present = advance(present, update);
    if (view.version !== before?.version) Object.assign(local, { choice: {}, notice: undefined });
    if (view.actor !== before?.actor) local.uncoveredFor = undefined;
    acting.dropPurchasesIfOffline();
    announce(update);
    if (!update.reset) layout.side.notice(update.events);
    const called = view.legal && before && !before.legal;
    if (called) play("decide");
    if ((called || view.status !== before?.status) && !layout.side.makeWay()) toast(t("table.your_decision"));
    redraw();
  }

  const ticker = setInterval(() => {
    if (!scene?.present.clock) return;
    layout.tick(scene);
    if (claimable === (claimWait(scene) ?? 1) <= 0) return;
    claimable = !claimable;
    redraw();
  }, TICK_MS);

  const table = {
    slots: layout.slots,
    settled: layout.herald.settled,
    attempt: controls.attempt,
    /** @type {((n: number) => void) | undefined} */
    onLogClick: undefined,

    /** @param {string[]} actions */
    point: (actions) => set({ pointed: actions }),

    /** @param {Source | null} other Its moments are shown instead of the present; null returns there. */
    lookAt(other) {
      past?.stop?.();
      /** @type {typeof past} */
      const look = other ? {} : undefined;
      past = look;
      layout.herald.clear();
      if (look) {
        look.stop = other?.subscribe((update) => {
          look.moment = advance(look.moment, update);
          layout.herald.clear();
          announce(update);
          redraw();
        });
      }
      set({ choice: {}, notice: undefined });
    },

    destroy() {
      life.abort();
      clearInterval(ticker);
      past?.stop?.();
      unsubscribe?.();
      layout.side.makeWay();
      layout.element.remove();
    },
  };

  for (const name of ["sound", "kingWarning", "chatMuted"]) onPreference(name, redraw);
  root.replaceChildren(layout.element);
  const unsubscribe = source.subscribe(receive);
  if (live?.unanswered) {
    const { frame, answered } = live.unanswered;
    acting.follow(frame.action ?? "undo", () => answered, frame.version);
  }
  keepInView(layout.element, Boolean(live || coach));
  return table;
}
