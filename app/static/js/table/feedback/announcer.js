/**
 * Announces events one after another: on the stage, by sound and to screen readers.
 * The table itself is always up to date, so nothing here holds up a player.
 * @import { GameEvent, View } from "../../types.js"
 * @typedef {{event: GameEvent, later: GameEvent[], view: View, sound: string, seen: boolean}} Cue
 */

import { shortName } from "../../naming.js";
import { setting } from "../../storage/settings.js";
import { el } from "../../ui/dom.js";
import { outcomeOf } from "../panels/result.js";
import { onBoard, withoutRepeatedGains } from "../state/history.js";
import { play } from "./sounds.js";
import { eventText } from "./wording.js";

/** @type {Record<string, number | undefined>} After these sounds, the next cue waits longer than usual. */
const HOLDS_MS = { roll: 450, play: 450, topple: 750 };
const USUAL_HOLD_MS = 180;
/** A die or a card is left in sight this long before another takes its place. */
const READING_MS = 1100;
/** When more cues than this are waiting, the oldest are skipped. */
const MOST_WAITING = 6;
const MOST_SPOKEN = 30;

/**
 * @param {GameEvent} event
 * @param {View} view
 */
function soundOf(event, view) {
  const { type, captured } = event;
  if (captured) return captured === "K" ? "topple" : "capture";
  if (onBoard(event) || type === "undo") return "move";
  if (type === "roll" || type === "play") return type;
  if (type === "end") return outcomeOf(view);
  if (/^(discard|draw|reshuffle)$/.test(type)) return "card";
  if (/^(buy|take)$/.test(type)) return "purchase";
  if (/^(save|money|flip)$/.test(type)) return "money";
  if (type === "takeover") return "traitor";
  if (type === "no_effect") return "refused";
  return /_(offer|declined|removed|deleted|reissued|added|warning)$|^(revealed|chat)$/.test(type)
    ? "message"
    : undefined;
}

/**
 * Returns the share of the full time that a cue gets. It shrinks with the viewer's clock.
 * @param {View} view
 */
function paceOf({ clock, you, status }) {
  if (!clock || status !== "playing") return 1;
  const left = you ? clock[you] : Math.min(clock.white, clock.black);
  return left < 20_000 ? 0.4 : left < 60_000 ? 0.65 : 1;
}

const isLarge = (/** @type {Cue} */ { event }) => event.type === "roll" || event.type === "play";

/** @param {ReturnType<typeof import("./stage.js").createStage>} stage */
export function createAnnouncer(stage) {
  const liveRegion = el("div", { class: "visually-hidden announcements", role: "log" });
  /** @type {Cue[]} */
  let waiting = [];
  /** @type {Promise<void> | undefined} */
  let performing;

  async function performAll() {
    for (let cue = waiting.shift(); cue; cue = waiting.shift()) {
      const pace = paceOf(cue.view);
      play(cue.sound);
      if (cue.seen && setting("animation") !== "off") stage.perform(cue.event, { ...cue, pace });
      const crowded = isLarge(cue) && waiting.some(isLarge);
      const hold = crowded ? READING_MS : (HOLDS_MS[cue.sound] ?? USUAL_HOLD_MS);
      await new Promise((resolve) => setTimeout(resolve, hold * pace));
    }
    performing = undefined;
  }

  /**
   * Tells an event to screen readers, and returns whether it is one that the viewer is told of.
   * @param {GameEvent} event
   * @param {View} view
   */
  function speak(event, view) {
    const { type, by } = event;
    if (type === "chat" && (by === view.you || setting("chatMuted") || !event.text)) return false;
    const text = type === "chat" && by ? `${shortName(view, by)}: ${event.text}` : eventText(event, view);
    if (!text) return false;
    liveRegion.append(el("p", {}, text));
    if (liveRegion.childElementCount > MOST_SPOKEN) liveRegion.firstElementChild?.remove();
    return true;
  }

  /**
   * Announces events, once the table shows the view that they led to.
   * @param {GameEvent[]} events
   * @param {View} view
   * @param {boolean} seen The events belong to the moment that the table shows.
   */
  function announce(events, view, seen) {
    const told = withoutRepeatedGains(events);
    for (const [index, event] of events.entries()) {
      const sound = soundOf(event, view);
      if ((told.includes(event) && !speak(event, view)) || !sound) continue;
      if (sound === "move" || sound === "capture") {
        // The board moves at once, so its sound does not wait. A player's own came when they sent the move.
        if (event.by !== view.you || !onBoard(event)) play(sound);
        stage.makeRoom();
      } else if (document.hidden) {
        // A hidden tab's timers are too slow for a sequence.
        if (sound === "message" || event.type === "end") play(sound);
      } else
        waiting.push({
          event,
          later: told.filter((each) => events.indexOf(each) > index),
          view,
          sound,
          seen,
        });
    }
    waiting = waiting.slice(-MOST_WAITING);
    if (waiting.length > 0) performing ??= performAll();
  }

  return {
    liveRegion,
    announce,
    settled: async () => performing,
    clear() {
      waiting = [];
      stage.clear();
    },
  };
}
