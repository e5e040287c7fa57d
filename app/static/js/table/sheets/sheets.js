/**
 * Arranges the chat, the log, the discards and the menu. Each opens as a sheet in place of the console's
 * panel, so that the board and the clocks stay in view. A wide window has a column for the log
 * and the chat.
 * @import { GameEvent, Live } from "../../types.js"
 * @import { Controls, Scene } from "../state/scene.js"
 * @typedef {"chat" | "log" | "discards" | "menu"} SheetName
 */

import { t } from "../../i18n.js";
import { el, icon } from "../../ui/dom.js";
import { button, refill } from "../parts.js";
import { createChat } from "./chat.js";
import { createMenu } from "./menu.js";

/** This query must match the wide layout's in css/table. */
const wide = matchMedia("(min-aspect-ratio: 1201 / 1000) and (min-width: 1040px) and (min-height: 560px)");

/** @type {(toggle: HTMLElement, text: string, count: number | string) => void} */
function label(toggle, text, count) {
  toggle.setAttribute("aria-label", text);
  toggle.title = text;
  toggle.dataset.count = String(count);
}

/**
 * @param {Controls} controls
 * @param {ReturnType<typeof import("./log.js").createLog>} log
 * @param {{live?: Live, redraw: () => void, signal: AbortSignal}} table
 */
export function createSheets(controls, log, { live, redraw, signal }) {
  const menu = createMenu(controls, () => show("log"));
  const chat = live && createChat(live, redraw);
  const discards = el("section", { class: "discards", "aria-label": t("table.all_cards"), tabindex: 0 });
  const parts = { chat: chat?.element, log: log.element, discards, menu: menu.element };
  const aside = el("div", { class: "aside" });
  const sheet = el("div", { class: "sheet", hidden: true });
  /** @type {SheetName | undefined} */
  let open;
  /** @type {typeof import("./discards.js").discardsOf | undefined} */
  let discardsOf;

  /** @param {SheetName} [name] */
  function show(name) {
    if (name === open) return;
    const [opener, hadFocus] = [open && toggleOf(open), sheet.contains(document.activeElement)];
    open = name;
    arrange();
    redraw();
    if (hadFocus && opener) opener.focus({ preventScroll: true });
  }

  function arrange() {
    sheet.hidden = !open;
    const inColumn = wide.matches ? ["log", "chat"] : [];
    for (const [name, part] of Object.entries(parts)) {
      const host = inColumn.includes(name) ? aside : sheet;
      if (part && part.parentElement !== host) host.append(part);
      part?.classList.toggle("shown", name === open);
    }
    menu.arrange(wide.matches ? aside : undefined);
    sheet.dataset.open = open ?? "";
    for (const toggle of toggles)
      toggle.setAttribute("aria-expanded", String(open !== undefined && toggleOf(open) === toggle));
  }

  /** @type {(id: string, label: string, icon: string, choose: () => SheetName | Promise<SheetName>) => HTMLElement} */
  function toggleButton(id, text, symbol, choose) {
    const toggle = async () => show(open && toggleOf(open) === element ? undefined : await choose());
    const element = button({
      id,
      label: text,
      icon: symbol,
      tone: "quiet icon-only",
      run: () => controls.attempt(toggle),
    });
    return element;
  }
  const talk = toggleButton("talk", t("table.talk"), "chat", () =>
    chat && !chat.element.hidden ? "chat" : "log",
  );
  const piles = toggleButton("discards", t("table.all_cards"), "cards", async () => {
    ({ discardsOf } = await import("./discards.js"));
    return /** @type {const} */ ("discards");
  });
  const more = toggleButton("menu", t("table.menu"), "more", () => "menu");
  const toggles = [piles, talk, more];
  function askForHint() {
    show();
    controls.askForHint();
  }
  const hint = button({
    id: "hint",
    label: t("table.hint"),
    icon: "hint",
    tone: "quiet icon-only",
    run: askForHint,
  });
  const toggleOf = (/** @type {SheetName} */ name) =>
    ({ chat: talk, log: talk.hidden ? more : talk, discards: piles, menu: more })[name];

  // A switch leaves the menu open. Any other entry closes it first, so that its dialog returns the focus.
  const entry = '[data-action]:not([aria-pressed], [data-action="log"])';
  menu.element.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest(entry) && show(),
    {
      capture: true,
    },
  );
  wide.addEventListener(
    "change",
    () => {
      open = undefined;
      arrange();
      redraw();
    },
    { signal },
  );
  document.addEventListener("visibilitychange", redraw, { signal });
  arrange();

  /**
   * Draws the sheets and their buttons, and returns the latest unread message.
   * @param {Scene} scene
   * @param {GameEvent[]} presentEvents
   */
  function render(scene, presentEvents) {
    const { position, you } = scene.view;
    // Against the computer there is no chat, and the log is in the menu too.
    talk.hidden = Boolean(scene.present.hints_allowed && scene.present.you);
    hint.hidden = !talk.hidden;
    menu.render(scene);
    log.render(scene);
    const hands = position.white.hand_size + position.black.hand_size;
    const unseen = position.deck_size + hands - ((you && position[you].hand?.length) || 0);
    label(piles, t("table.piles", { unseen }), unseen);
    if (open === "discards") refill(discards, position, () => discardsOf?.(scene.view) ?? []);
    const inSight = (wide.matches || open === "chat") && !document.hidden;
    const unread = chat?.render(scene, presentEvents, inSight) ?? [];
    const count = unread.length;
    const symbol = chat && !chat.element.hidden ? "chat" : "list";
    refill(talk, symbol, () => [icon(symbol)]);
    talk.classList.toggle("unread", count > 0);
    label(talk, count > 0 ? t("table.talk.unread", { count }) : t("table.talk"), Math.min(99, count) || "");
    return unread.at(-1);
  }

  return {
    aside,
    sheet,
    buttons: el("div", { class: "sheet-buttons" }, piles, hint, talk, more),
    render,
    close: () => show(),
    /** Closes the sheet when the game changes, unless the player is writing a message. */
    closeUnlessWriting: () => (open === "chat" && chat?.isWriting()) || show(),
  };
}
