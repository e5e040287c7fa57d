/**
 * Shows what has just happened, until the player acts.
 * @import { GameEvent, View } from "../../types.js"
 * @import { Scene } from "../state/scene.js"
 */

import { coinIcon, gameArt, pieceIcon } from "../../board/artwork.js";
import { t } from "../../i18n.js";
import { shorten, shortName } from "../../naming.js";
import { otherColor } from "../../storage/seats.js";
import { el, icon } from "../../ui/dom.js";
import { eventText, isReader } from "../feedback/wording.js";
import { refill } from "../parts.js";
import { onBoard, recentEvents } from "../state/history.js";

const MESSAGE_PREVIEW = 60;

/** @param {GameEvent} event */
function pictureOf({ type, by = "white", piece, captured, card, face, value, owner }) {
  if (captured) return pieceIcon(captured, otherColor(by));
  if (piece) return pieceIcon(piece, owner ?? by);
  if (type === "roll") return gameArt(`die-${face}`);
  if (/^(play|discard|draw|reshuffle)$/.test(type)) return gameArt(card ? `card-${card}` : "card-back");
  if (/^(save|money|flip)$/.test(type)) return gameArt("money");
  if (type === "takeover") return coinIcon({ owner: by, value });
  if (type === "traitor_step") return gameArt(`traitor-${by}`);
  return icon(type === "chat" ? "chat" : "info");
}

/**
 * @param {GameEvent} event
 * @param {View} view
 */
const textOf = (event, view) =>
  event.type === "chat"
    ? `${shortName(view, event.by)}: ${shorten(event.text ?? "", MESSAGE_PREVIEW)}`
    : eventText(event, view);

/**
 * Ranks a line for a recap that has no room for all. The lowest rank is left out last.
 * @param {GameEvent} event
 * @param {boolean} own
 */
function rankOf(event, own) {
  if (own) return event.type === "roll" || event.type === "play" ? 4 : 6;
  if (event.captured || event.type === "chat" || event.type === "start") return 0;
  if (onBoard(event)) return 1;
  return /^(roll|play|takeover)$/.test(event.type) ? 2 : event.type === "save" ? 5 : 3;
}

export function createRecap() {
  const lines = el("ol", { class: "lines" });
  const scroll = el(
    "div",
    { class: "scroll", role: "group", "aria-label": t("table.recap"), tabindex: 0 },
    lines,
  );
  const element = el("section", { class: "recap" }, el("h2", {}, t("table.recap")), scroll);

  /** Leaves out the lines that matter least, until the rest fit. The log has them all. */
  function fit() {
    const all = [...lines.querySelectorAll("li")];
    for (const line of all) line.hidden = false;
    let excess = scroll.scrollHeight - scroll.clientHeight;
    const ranked = all
      .sort((one, other) => Number(other.dataset.rank) - Number(one.dataset.rank))
      .slice(0, -1);
    for (const [line, height] of ranked.map((each) => /** @type {const} */ ([each, each.offsetHeight]))) {
      line.hidden = excess > 1;
      excess -= height;
    }
  }
  new ResizeObserver(fit).observe(scroll);

  /**
   * @param {Scene} scene
   * @param {GameEvent} [message] This is the latest unread chat message.
   */
  function render({ events, view, live }, message) {
    const recent = recentEvents(events, live?.seat?.otherToken ? undefined : view.you);
    // A finished game has its result's card, and needs no first tip.
    const untold = view.result ? /^(chat|undo|start|end)$/ : /^(chat|undo)$/;
    const told = [...recent.filter(({ type }) => !untold.test(type)), ...(message ? [message] : [])];
    const texts = told.map((event) => event.type !== "turn" && textOf(event, view));
    const changed = refill(lines, [told, texts], () =>
      told.map((event, index) => {
        // The same purchase or draw several times in a row takes one line.
        if (!texts[index] || texts[index] === texts[index - 1]) return undefined;
        let times = 1;
        while (texts[index + times] === texts[index]) times++;
        const text = times > 1 ? `${texts[index]} (${times}×)` : texts[index];
        const look = {
          "data-type": event.type,
          "data-rank": rankOf(event, isReader(view, event.by) && event.type !== "draw_lapsed"),
          "data-captured": Boolean(event.captured),
          class: index > 1 && told[index - 1].type === "turn" && "opens-turn",
        };
        return el("li", look, pictureOf(event), el("span", {}, text));
      }),
    );
    if (changed) queueMicrotask(fit);
  }

  return { element, render };
}
