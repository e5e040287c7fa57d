/**
 * Menu, log and chat: a column beside the board, or sheets where the screen is too small for one.
 * @import { GameEvent, Live, Update } from "../../types.js"
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { openDialog } from "../../dialog.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { button } from "../parts.js";
import { chatMuted, createChat } from "./chat.js";
import { createMenu } from "./menu.js";

/** Any other button closes the sheet. */
const STAYS_OPEN = ["sound", "kingWarning", "discards", "earlier", "mute-chat"];

/**
 * @param {Controls} controls
 * @param {ReturnType<typeof import("./log.js").createLog>} log
 * @param {Live | undefined} live
 */
export function createSide(controls, log, live) {
  const menu = createMenu(controls);
  const chat = live && createChat(live);
  const talk = chat ? [log.element, chat.element] : [log.element];
  const element = el("div", { class: "aside" }, menu.element, ...talk);
  /** @type {HTMLDialogElement | undefined} */
  let sheet;

  /**
   * @param {string} title
   * @param {HTMLElement[]} content
   */
  function openSheet(title, content) {
    const onClose = () => {
      sheet = undefined;
      element.append(menu.element, ...talk);
    };
    sheet = openDialog({ title, content, className: "table-sheet", onClose });
    sheet.classList.toggle("without-chat", !chat || Boolean(chat.element.hidden));
    sheet.addEventListener("click", ({ target }) => {
      const action =
        target instanceof Element && target.closest("[data-action]")?.getAttribute("data-action");
      if (action && !STAYS_OPEN.includes(action)) sheet?.close();
    });
  }

  const look = "quiet icon-only";
  const talkButton = button({
    id: "talk",
    label: t("table.talk"),
    tone: look,
    icon: chat ? "chat" : "list",
    run() {
      talkButton.classList.remove("unread");
      openSheet(t("table.talk"), talk);
    },
  });
  const openMenu = () => openSheet(t("table.menu"), [menu.element]);
  const menuButton = button({ id: "menu", label: t("table.menu"), tone: look, icon: "menu", run: openMenu });

  return {
    element,
    sheetButtons: el("div", { class: "sheet-buttons" }, talkButton, menuButton),

    /**
     * @param {Scene} scene
     * @param {GameEvent[]} presentEvents
     */
    render(scene, presentEvents) {
      menu.render(scene);
      log.render(scene);
      chat?.render(scene, presentEvents);
    },

    /** @param {Update} update */
    markUnread({ view, events }) {
      if (!sheet && !chatMuted() && events.some(({ type, by }) => type === "chat" && by !== view.you))
        talkButton.classList.add("unread");
    },

    /** Not while a message is being written. Returns whether no sheet covers the board. */
    closeSheet() {
      if (sheet?.querySelector("input")?.value) return false;
      sheet?.close();
      return true;
    },
  };
}
