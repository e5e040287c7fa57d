/**
 * Announces events one after another, by sound and to screen readers.
 * The table itself is always up to date, so nothing here holds up a player.
 * @import { GameEvent, View } from "../../types.js"
 */

import { shortName } from "../../naming.js";
import { el } from "../../ui/dom.js";
import { chatMuted } from "../sheets/chat.js";
import { onBoard } from "../state/history.js";
import { play } from "./sounds.js";
import { eventText } from "./wording.js";

const PACE_MS = 400;
/** When more sounds than this are waiting, the oldest are skipped. */
const MOST_WAITING = 6;
const MOST_SPOKEN = 30;

/** @param {GameEvent} event */
function soundOf(event) {
  const { type, captured } = event;
  if (captured) return "capture";
  if (onBoard(event) || type === "undo") return "move";
  if (type === "roll" || type === "end") return type;
  if (/^(play|discard|draw|reshuffle)$/.test(type)) return "card";
  if (/^(buy|take|save|money)$/.test(type)) return "money";
  if (type === "takeover") return "traitor";
  if (type === "no_effect") return "refused";
  return /_(offer|declined|removed|deleted|reissued|added|warning)$|^(revealed|chat)$/.test(type)
    ? "message"
    : undefined;
}

export function createAnnouncer() {
  const liveRegion = el("div", { class: "visually-hidden announcements", role: "log" });
  /** @type {string[]} */
  let waiting = [];
  /** @type {Promise<void> | undefined} */
  let sounding;

  async function playAll() {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      play(next);
      await new Promise((resolve) => setTimeout(resolve, PACE_MS));
    }
    sounding = undefined;
  }

  /**
   * @param {GameEvent} event
   * @param {View} view
   */
  function announce(event, view) {
    const { type, by } = event;
    const own = by !== undefined && by === view.you;
    if (type === "chat" && (own || chatMuted() || !event.text)) return;
    const text = type === "chat" && by ? `${shortName(view, by)}: ${event.text}` : eventText(event, view);
    if (!text) return;
    liveRegion.append(el("p", {}, text));
    if (liveRegion.childElementCount > MOST_SPOKEN) liveRegion.firstElementChild?.remove();
    const sound = soundOf(event);
    // A player's own move already made its sound when it was sent.
    if (!sound || (own && onBoard(event))) return;
    // A hidden tab's timers are too slow for a sequence.
    if (document.hidden) return /^(move|message|end)$/.test(sound) ? play(sound) : undefined;
    waiting = [...waiting, sound].slice(-MOST_WAITING);
    sounding ??= playAll();
  }

  return {
    liveRegion,
    announce,
    settled: async () => sounding,
    clear() {
      waiting = [];
    },
  };
}
