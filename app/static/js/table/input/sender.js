/**
 * Sends a player's actions and commands, and says what became of them. An action is shown at once,
 * and taken back with the reason if it is refused.
 * @import { Source, View } from "../../types.js"
 */

import { confirmDialog } from "../../dialog.js";
import { t } from "../../i18n.js";
import { play } from "../feedback/sounds.js";
import { refusalText } from "../feedback/wording.js";
import { endsOf } from "../state/notation.js";

/** A quicker answer needs no "on its way". */
const SLOW_MS = 300;

/**
 * @param {Source} source
 * @param {{view: () => View, redraw: () => void, say: (text: string) => void}} table
 */
export function createSender(source, table) {
  /** @type {{action: string, version: number} | undefined} */
  let sent;
  /** @type {string[]} Actions that wait for the answer to the one in front of them. */
  let queued = [];
  /** @type {{text: string, before: string} | undefined} */
  let slowCommand;
  let tooLate = false;

  const pending = () => (sent?.version === table.view().version ? sent.action : undefined);
  const online = () => !source.live || source.live.line === "online";

  /** @param {unknown} error */
  function refuse(error) {
    const { code } = Object(error);
    tooLate = code === "game_over" || (code === "stale_version" && Boolean(table.view().result));
    play("refused");
    if (!tooLate) table.say(refusalText(error));
  }

  /**
   * @param {string} action
   * @param {() => Promise<void> | undefined} send
   */
  async function follow(action, send, version = table.view().version) {
    const attempt = { action, version };
    sent = attempt;
    table.redraw();
    try {
      await send();
    } catch (error) {
      queued = [];
      refuse(error);
    }
    if (sent !== attempt) return;
    sent = undefined;
    const next = queued.shift();
    if (next) act(next);
    if (!sent) queued = [];
    table.redraw();
  }

  /** @param {string} action */
  function act(action) {
    const { legal = [], position, hints, decision } = table.view();
    const waitingFor = pending();
    const shortcut = !legal.includes(action) && hints?.after_pass?.includes(action);
    if (waitingFor) {
      if (online() && (action.startsWith("buy:") || shortcut) && waitingFor.startsWith("buy:"))
        queued.push(action);
      else table.say(online() ? t("table.sending") : t("table.not_kept"));
    } else if (shortcut || action === "rewind") {
      if (!shortcut && (decision === "move" || !hints?.undo)) return;
      queued = [action];
      act(shortcut ? "pass" : "undo");
      dropQueueIfOffline();
    } else if (action === "undo") follow(action, () => source.undo?.());
    else if (legal.includes(action)) {
      const ends = endsOf(action);
      if (ends) play(position.board[ends.target ?? ""] ? "capture" : "move");
      follow(action, () => source.act?.(action));
    } else if (online()) source.act?.(action).catch(refuse);
    else refuse({ code: "illegal_action" });
  }

  /** Only the first action is stored, so the others would not survive a reload. */
  function dropQueueIfOffline() {
    if (online() || queued.length === 0) return;
    const buying = queued[0].startsWith("buy:");
    queued = [];
    table.say(buying ? t("table.purchases_not_kept") : t("table.not_kept"));
  }

  /** All that a command can change. The socket may show its effect before the request is answered. */
  function commandState() {
    const { status, draw_offer, rematch } = table.view();
    return JSON.stringify([status, draw_offer, rematch]);
  }

  /**
   * @param {string} kind
   * @param {() => Promise<unknown>} send
   */
  async function command(kind, send) {
    const [what, before] = [t(`table.command.${kind}`), commandState()];
    const timer = setTimeout(() => {
      slowCommand = { text: t("table.command_sending", { what }), before };
      table.redraw();
    }, SLOW_MS);
    const error = await send().then(() => undefined, Object);
    clearTimeout(timer);
    slowCommand = undefined;
    table.redraw();
    if (error && !error.outcomeUnknown) return table.say(refusalText(error));
    if (!error || commandState() !== before) return;
    const question = { title: t("table.command_lost.title"), text: t("table.command_lost.text", { what }) };
    if (await confirmDialog({ ...question, confirm: t("app.retry") })) await command(kind, send);
  }

  /** What has been sent and has no answer yet, in words. */
  function waitingText() {
    if (slowCommand?.before === commandState()) return slowCommand.text;
    return pending() && !online() ? t("table.queued") : undefined;
  }

  return { act, command, follow, pending, waitingText, dropQueueIfOffline, tooLate: () => tooLate };
}
