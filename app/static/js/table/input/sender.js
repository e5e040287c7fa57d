/**
 * Sends a player's actions and commands, and says what became of them. An action is shown at once,
 * and taken back with the reason if it is refused.
 * @import { Source, View } from "../../types.js"
 */

import { t } from "../../i18n.js";
import { confirmDialog } from "../../ui/dialog.js";
import { play } from "../feedback/sounds.js";
import { refusalText } from "../feedback/wording.js";
import { endsOf } from "../state/notation.js";

/** The table says that a command is on its way only if the answer takes longer than this. */
const SLOW_MS = 300;

/**
 * @param {Source} source
 * @param {{view: () => View, redraw: () => void, say: (text: string) => void}} table
 */
export function createSender(source, table) {
  /** @type {Set<{actions: string[], version: number}>} Holds the presses that have no answer yet. */
  const sent = new Set();
  /** @type {{text: string, before: string} | undefined} */
  let slowCommand;
  let tooLate = false;

  /** Returns the actions that have been sent but that the view does not show yet. */
  const pending = () =>
    [...sent].filter(({ version }) => version >= table.view().version).flatMap(({ actions }) => actions);
  const online = () => !source.live || source.live.line === "online";

  /** @param {unknown} error */
  function refuse(error) {
    const { code } = Object(error);
    tooLate = code === "game_over" || (code === "stale_version" && Boolean(table.view().result));
    play("refused");
    if (!tooLate) table.say(refusalText(error));
  }

  /**
   * @param {string[]} actions
   * @param {() => Promise<void> | undefined} send
   */
  async function follow(actions, send, version = table.view().version + pending().length) {
    const press = { actions, version };
    sent.add(press);
    table.redraw();
    try {
      await send();
    } catch (error) {
      refuse(error);
    }
    sent.delete(press);
    table.redraw();
  }

  /**
   * Sends all that one press means as one request, so that it counts wholly or not at all.
   * @param {string} action
   */
  function act(action) {
    const { legal = [], position, hints } = table.view();
    const send = (/** @type {string[]} */ ...actions) => follow(actions, () => source.act?.(...actions));
    const waiting = pending();
    if (waiting.length > 0) {
      // Only the server knows what else may follow a purchase.
      if (source.live && [...waiting, action].every((each) => each.startsWith("buy:"))) send(action);
      else table.say(online() ? t("table.sending") : t("table.not_kept"));
    } else if (action === "undo") follow([action], () => source.undo?.(1));
    else if (action === "rewind") follow(["undo"], () => source.undo?.(hints?.steps_to_move));
    else if (legal.includes(action)) {
      const ends = endsOf(action);
      if (ends) play(position.board[ends.target ?? ""] ? "capture" : "move");
      send(action);
    } else if (source.live && hints?.after_save?.includes(action)) send("save", action);
    else if (source.live && hints?.after_pass?.includes(action)) send("pass", action);
    else if (online()) source.act?.(action).catch(refuse);
    else refuse({ code: "illegal_action" });
  }

  /** Captures all that a command can change, as the socket may show its effect before the answer comes. */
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

  /** Says in words what has been sent and has no answer yet. */
  function waitingText() {
    if (slowCommand?.before === commandState()) return slowCommand.text;
    return pending().length > 0 && !online() ? t("table.queued") : undefined;
  }

  return { act, command, follow, pending, waitingText, tooLate: () => tooLate };
}
