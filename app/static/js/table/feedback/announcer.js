/**
 * Announces events one after another: in a picture and words, by sound, and to screen readers.
 * The table itself is always up to date, so nothing here holds up a player.
 * @import { GameEvent, View } from "../../types.js"
 * @import { Scene } from "../state/scene.js"
 */

import { coinIcon, gameArt, pieceIcon } from "../../board/artwork.js";
import { squareRows } from "../../board/geometry.js";
import { el, icon } from "../../dom.js";
import { shortName } from "../../naming.js";
import { chatMuted } from "../panels/chat.js";
import { lastTurnMarks, onBoard } from "../state/history.js";
import { other } from "../state/scene.js";
import { play } from "./sounds.js";
import { eventText } from "./wording.js";

const PACE_MS = 500;
const STAY_MS = 2200;
const MOST_SHOWN = 2;
/** Older banners are skipped; the log still has their events. */
const MOST_WAITING = 10;
const MOST_SPOKEN = 30;

/**
 * The picture and sound of an event that deserves a banner.
 * @param {GameEvent} event
 * @returns {[Element, string] | undefined}
 */
function pictureAndSound({ type, by = "white", piece, captured, card, face, value }) {
  if (captured) return [pieceIcon(captured, other(by)), "capture"];
  if (type === "roll") return [gameArt(`die-${face}`), "roll"];
  if (/^(play|discard|draw|reshuffle)$/.test(type))
    return [gameArt(card ? `card-${card}` : "card-back"), "card"];
  if (type === "buy" || type === "take") return [pieceIcon(piece, by), "money"];
  if (type === "promote" || type === "withdraw") return [pieceIcon(piece, by), "move"];
  if (type === "save" || type === "money") return [gameArt("money"), "money"];
  if (type === "takeover") return [coinIcon({ owner: by, value }), "traitor"];
  if (type === "no_effect") return [icon("info"), "refused"];
  if (type === "end") return [icon("flag"), "end"];
  if (type === "undo") return [icon("undo"), "move"];
  if (type === "chat") return [icon("chat"), "message"];
  if (/_(offer|declined|removed|deleted|reissued|added)$|^revealed$/.test(type))
    return [icon("info"), "message"];
  return undefined;
}

/**
 * The upper of the two neighbouring rows on which banners hide the least.
 * @param {Scene} scene
 */
function emptiestRow({ view, events, bottom }) {
  const important = [...lastTurnMarks(events).squares, ...(view.threats?.kings ?? [])];
  /** @param {string} square */
  const weight = (square) =>
    (important.includes(square) ? 20 : 0) +
    (view.position.board[square] ? 2 : 0) +
    (view.threats?.traitor.includes(square) ? 1 : 0);
  const rows = squareRows(bottom).map((row) => row.reduce((sum, square) => sum + weight(square), 0));
  const hidden = (/** @type {number} */ row) => 2 * rows[row] + rows[row + 1];
  return [2, 1, 3, 4, 5, 0, 6].reduce((best, row) => (hidden(row) < hidden(best) ? row : best));
}

export function createAnnouncer() {
  const element = el("div", { class: "banners", "aria-hidden": "true" });
  const liveRegion = el("div", { class: "visually-hidden announcements", role: "log" });
  /** @type {{banner: HTMLElement, sound: string}[]} */
  let waiting = [];
  /** @type {Promise<void> | undefined} */
  let showing;

  async function showAll() {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const { banner, sound } = next;
      element.append(banner);
      if (element.childElementCount > MOST_SHOWN) element.firstElementChild?.remove();
      setTimeout(() => banner.remove(), STAY_MS);
      if (sound) play(sound);
      await new Promise((resolve) => setTimeout(resolve, PACE_MS));
    }
    showing = undefined;
  }

  /** @param {string} text */
  function speak(text) {
    liveRegion.append(el("p", {}, text));
    if (liveRegion.childElementCount > MOST_SPOKEN) liveRegion.firstElementChild?.remove();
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
    speak(text);
    const [picture, sound = ""] = pictureAndSound(event) ?? [];
    // A player's own move has sounded when they made it.
    const sounded = own && onBoard(event);
    if (!picture && !sounded && onBoard(event)) play("move");
    if (!picture) return;
    // No banner for an offer, which has its own strip, or for the player's own button press.
    if (type.endsWith("_offer") || (own && /^(undo|save|discard)$/.test(type))) return play(sound);
    if (document.hidden) return type === "chat" || type === "end" ? play(sound) : undefined;
    const banner = el("div", { class: "banner", "data-type": type }, picture, el("p", {}, text));
    waiting = [...waiting, { banner, sound: sounded ? "" : sound }].slice(-MOST_WAITING);
    showing ??= showAll();
  }

  return {
    element,
    liveRegion,
    announce,
    render: (/** @type {Scene} */ scene) => element.style.setProperty("--row", String(emptiestRow(scene))),
    settled: async () => showing,
    /** Removes all banners, shown and waiting. */
    clear() {
      waiting = [];
      element.replaceChildren();
    },
  };
}
