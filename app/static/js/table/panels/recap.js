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
import { eventText } from "../feedback/wording.js";
import { fitText } from "../fit.js";
import { refill } from "../parts.js";
import { recentEvents } from "../state/history.js";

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
  return icon(type === "end" ? "flag" : type === "chat" ? "chat" : "info");
}

/**
 * @param {GameEvent} event
 * @param {View} view
 */
const textOf = (event, view) =>
  event.type === "chat"
    ? `${shortName(view, event.by)}: ${shorten(event.text ?? "", MESSAGE_PREVIEW)}`
    : eventText(event, view);

export function createRecap() {
  const lines = el("ol", { class: "lines" });
  const scroll = el(
    "div",
    { class: "scroll", role: "group", "aria-label": t("table.recap"), tabindex: 0 },
    lines,
  );
  const element = el("section", { class: "recap" }, el("h2", {}, t("table.recap")), scroll);
  /** @type {number | undefined} */
  let newestShown;
  const toEnd = () => scroll.scrollTo(0, scroll.scrollHeight);
  new ResizeObserver(toEnd).observe(scroll);

  /**
   * @param {Scene} scene
   * @param {GameEvent} [message] This is the latest unread chat message.
   */
  function render({ events, view, live }, message) {
    const recent = recentEvents(events, live?.seat?.otherToken ? undefined : view.you);
    const told = [...recent.filter(({ type }) => !/^(chat|undo)$/.test(type)), ...(message ? [message] : [])];
    const texts = told.map((event) => event.type !== "turn" && textOf(event, view));
    refill(lines, [told, texts], () =>
      told.map((event, index) => {
        // The same purchase or draw several times in a row takes one line.
        if (!texts[index] || texts[index] === texts[index - 1]) return undefined;
        let times = 1;
        while (texts[index + times] === texts[index]) times++;
        const text = times > 1 ? `${texts[index]} (${times}×)` : texts[index];
        const look = {
          "data-type": event.type,
          "data-new": event.n > (newestShown ?? event.n),
          "data-captured": Boolean(event.captured),
          class: index > 1 && told[index - 1].type === "turn" && "opens-turn",
        };
        return el("li", look, pictureOf(event), el("span", {}, text));
      }),
    );
    newestShown = events.at(-1)?.n;
    fitText(scroll);
    toEnd();
  }

  return { element, render };
}
