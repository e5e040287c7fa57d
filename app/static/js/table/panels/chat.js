/**
 * @import { GameEvent, Live, View } from "../../types.js"
 * @import { Scene } from "../state/scene.js"
 */

import { el, icon } from "../../dom.js";
import { t } from "../../i18n.js";
import { playerName } from "../../naming.js";
import { preference, setPreference } from "../../preferences.js";
import { refusalText } from "../feedback/wording.js";
import { refill, write } from "../parts.js";
import { createScroll } from "./log.js";

const LONGEST_MESSAGE = 500;

export const chatMuted = () => preference("chatMuted", false);

/**
 * @param {GameEvent} event
 * @param {View} view
 */
function message({ by = "white", text }, view) {
  const words =
    text === undefined ? el("em", { class: "muted" }, t("table.chat.removed")) : el("bdi", {}, text);
  const name = el("b", {}, el("bdi", {}, playerName(view.players, by)));
  return el("li", {}, el("i", { class: `side ${by}` }), el("span", {}, name, " ", words));
}

/** @param {Live} live */
export function createChat(live) {
  const scroll = createScroll(t("table.chat"), message);
  const hint = t("table.chat.write", { limit: LONGEST_MESSAGE });
  const input = el("input", {
    type: "text",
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
    onclick: () => setPreference("chatMuted", !chatMuted()),
  });
  const head = el("div", { class: "chat-head" }, el("h2", {}, t("table.chat")), mute);
  const element = el("section", { class: "chat" }, head, scroll.element, remark, form);
  let problem = "";
  /** @type {() => void} */
  let showRemark = () => {};

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    const length = [...text].length;
    problem = length > LONGEST_MESSAGE ? t("table.chat.too_long", { length, limit: LONGEST_MESSAGE }) : "";
    showRemark();
    if (!text || problem) return;
    input.value = "";
    if (live.line !== "online") problem = t("table.queued");
    showRemark();
    try {
      await live.chat(text);
      problem = "";
    } catch (error) {
      input.value ||= text;
      problem = refusalText(error);
    }
    showRemark();
  }

  /**
   * @param {Scene} scene
   * @param {GameEvent[]} events The present's, wherever the viewer is looking.
   */
  function render({ present }, events) {
    const muted = chatMuted();
    const alone = live.seat?.otherToken || Object.values(present.players).some(({ computer }) => computer);
    element.hidden = Boolean(alone);
    form.hidden = muted || !present.you;
    refill(mute, muted, () => [muted ? t("table.chat.unmute") : t("table.chat.mute")]);
    scroll.render(muted ? [] : events.filter(({ type }) => type === "chat"), present);
    showRemark = () =>
      write(remark, muted ? t("table.chat.muted") : present.you ? problem : t("table.chat.players_only"));
    showRemark();
  }

  return { element, render };
}
