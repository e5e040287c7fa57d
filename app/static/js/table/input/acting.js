/**
 * The way of a player's action: shown at once, sent, and taken back with the reason if it is refused.
 * @import { Source, View } from "../../types.js"
 */

import { t } from "../../i18n.js";
import { play } from "../feedback/sounds.js";
import { refusalText } from "../feedback/wording.js";
import { endsOf } from "../state/notation.js";

/**
 * @param {Source} source
 * @param {{view: () => View, redraw: () => void, say: (text: string) => void}} table
 */
export function createActing(source, table) {
  /** @type {{action: string, version: number} | undefined} */
  let sent;
  /**
   * Purchases come in quick succession, so those made before the last one is answered wait their turn.
   * @type {string[]}
   */
  let basket = [];

  const pending = () => (sent?.version === table.view().version ? sent.action : undefined);

  /** @param {unknown} error */
  function refuse(error) {
    play("refused");
    table.say(refusalText(error));
  }

  /**
   * @param {string} action
   * @param {() => Promise<void> | undefined} send
   */
  async function follow(action, send) {
    const attempt = { action, version: table.view().version };
    sent = attempt;
    table.redraw();
    try {
      await send();
    } catch (error) {
      basket = [];
      refuse(error);
    }
    if (sent !== attempt) return;
    sent = undefined;
    const next = basket.shift();
    if (next && table.view().legal?.includes(next)) act(next);
    else basket = [];
    table.redraw();
  }

  /** @param {string} action */
  function act(action) {
    const { legal = [], position } = table.view();
    const waitingFor = pending();
    const online = !source.live || source.live.line === "online";
    if (waitingFor) {
      if (online && action.startsWith("buy:") && waitingFor.startsWith("buy:")) basket.push(action);
      else table.say(online ? t("table.sending") : t("table.queued"));
    } else if (action === "undo") follow(action, () => source.undo?.());
    else if (legal.includes(action)) {
      const ends = endsOf(action);
      if (ends) play(position.board[ends.target ?? ""] ? "capture" : "move");
      follow(action, () => source.act?.(action));
    } else if (online) source.act?.(action).catch(refuse);
    else refuse({ code: "illegal_action" });
  }

  return { act, pending, follow };
}
