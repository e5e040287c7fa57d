/**
 * @import { GameEvent, Live, View } from "../../types.js"
 * @import { Scene } from "../state/scene.js"
 */

import { t } from "../../i18n.js";
import { playerName } from "../../naming.js";
import { setPreference } from "../../storage/preferences.js";
import { setting } from "../../storage/settings.js";
import { load, store } from "../../storage/storage.js";
import { el, icon } from "../../ui/dom.js";
import { refusalText } from "../feedback/wording.js";
import { refill, write } from "../parts.js";
import { createScroll } from "./log.js";

const LONGEST_MESSAGE = 500;

/**
 * @param {Pick<GameEvent, "by" | "text"> & {cleared?: boolean}} event
 * @param {View} view
 */
function message({ by = "white", text, cleared }, view) {
  const words =
    text === undefined
      ? el("em", { class: "muted" }, cleared ? t("table.chat.cleared") : t("table.chat.removed"))
      : el("bdi", {}, text);
  const name = el("b", {}, el("bdi", {}, playerName(view.players, by)));
  return el("li", {}, el("i", { class: `side ${by}` }), el("span", {}, name, " ", words));
}

/**
 * Returns a function that blanks a message if its seat's chat was cleared later and not restored.
 * @param {GameEvent[]} events
 */
function clearedBy(events) {
  const changes = events.filter(({ type }) => type === "chat_cleared" || type === "chat_restored");
  return (/** @type {GameEvent} */ event) => {
    const last = changes.findLast(({ seat }) => seat === event.by);
    const cleared = last?.type === "chat_cleared" && event.n < last.n;
    return cleared ? { ...event, text: undefined, cleared } : event;
  };
}

/**
 * @param {Live} live
 * @param {() => void} redraw
 */
export function createChat(live, redraw) {
  const scroll = createScroll(t("table.chat"), message);
  const hint = t("table.chat.write", { limit: LONGEST_MESSAGE });
  const input = el("input", {
    type: "text",
    name: "message",
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": hint,
    placeholder: hint,
  });
  const send = el("button", { class: "button icon-only", "aria-label": t("table.chat.send") }, icon("send"));
  const form = el("form", { onsubmit: submit }, input, send);
  const remark = el("p", { class: "chat-remark", role: "status" });
  const mute = el("button", {
    type: "button",
    class: "button quiet",
    "data-action": "mute-chat",
    onclick: () => setPreference("chatMuted", !setting("chatMuted")),
  });
  const head = el("div", { class: "chat-head" }, el("h2", {}, t("table.chat")), mute);
  const element = el("section", { class: "chat" }, head, scroll.element, remark, form);
  const unsent = el("ol", { class: "lines unsent" });
  scroll.element.append(unsent);
  const readers = el("p", { class: "chat-readers muted" });
  scroll.element.prepend(readers);
  let problem = "";
  /** @type {View | undefined} */
  let view;
  /** @type {GameEvent[]} Holds the messages that are older than the table's first event. */
  let older = [];
  let askedBefore = 1;

  /** @param {number} first Messages before this event number are loaded. */
  async function loadOlder(first) {
    if (first <= askedBefore || live.line !== "online") return;
    askedBefore = first;
    try {
      older = await live.earlierChat(first);
      redraw();
    } catch {
      askedBefore = 1;
    }
  }

  function showState() {
    if (!view) return;
    const [shown, muted] = [view, setting("chatMuted")];
    const texts = live.unsentMessages().map(({ frame }) => frame.text);
    const waiting = texts.length > 0 && live.line !== "online" ? t("table.chat.waiting") : "";
    const state = view.closed
      ? t("error.chat_off")
      : view.you
        ? problem || waiting
        : t("table.chat.players_only");
    write(remark, muted ? t("table.chat.muted") : state);
    write(readers, view.public || view.fixture ? t("table.chat.readers_public") : t("table.chat.readers"));
    refill(unsent, texts, () => texts.map((text) => message({ by: shown.you, text }, shown)));
  }

  /**
   * Waits for the answer to a message, and puts a refused message back into the field.
   * @param {string} text
   * @param {Promise<void>} answered
   */
  async function follow(text, answered) {
    showState();
    scroll.toEnd();
    try {
      await answered;
    } catch (error) {
      input.value = `${input.value} ${text}`.trim();
      problem = refusalText(error);
    }
    showState();
  }
  for (const { frame, answered } of live.unsentMessages()) follow(frame.text ?? "", answered);

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    const length = [...text].length;
    problem = length > LONGEST_MESSAGE ? t("table.chat.too_long", { length, limit: LONGEST_MESSAGE }) : "";
    if (!text || problem) return showState();
    input.value = "";
    follow(text, live.chat(text));
  }

  /**
   * Draws the chat and returns the unread messages.
   * @param {Scene} scene
   * @param {GameEvent[]} events These are the latest events, even while the past is shown.
   * @param {boolean} inSight
   */
  function render({ present }, events, inSight) {
    const muted = setting("chatMuted");
    const alone = live.seat?.otherToken || Object.values(present.players).some(({ computer }) => computer);
    element.hidden = Boolean(alone);
    form.hidden = muted || !present.you || Boolean(present.closed);
    refill(mute, muted, () => [
      icon(muted ? "sound-off" : "sound-on"),
      el("span", {}, muted ? t("table.chat.unmute") : t("table.chat.mute")),
    ]);
    const first = events[0]?.n ?? 1;
    if (!alone) loadOlder(first);
    const removed = events.filter(({ type }) => type === "chat_removed").map((event) => event.message);
    const before = older.filter(({ n }) => n < first && !removed.includes(n));
    const messages = muted
      ? []
      : [...before, ...events.filter(({ type }) => type === "chat")].map(clearedBy(events));
    scroll.render(messages, present);
    view = present;
    showState();

    const key = `chat-read:${present.id}`;
    const read = load(key) ?? 0;
    const unread = messages.filter(({ n, by, text }) => n > read && by !== present.you && text);
    if (inSight && unread.length > 0) store(key, unread.at(-1)?.n);
    return inSight ? [] : unread;
  }

  return { element, render, isWriting: () => input.value !== "" || document.activeElement === input };
}
