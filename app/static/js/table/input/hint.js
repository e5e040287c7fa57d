/**
 * Shows the computer's hint one step of the turn at a time, for as long as the player follows it.
 * @import { Hint } from "../../net/wire.js"
 * @import { Color, Live, View } from "../../types.js"
 */

import { t } from "../../i18n.js";
import { ApiError } from "../../net/api.js";
import { untilComputerIsReady } from "../../net/computer.js";

/**
 * @param {string[]} actions
 * @param {string | undefined} step
 */
function withinStep(actions, step) {
  if (step === "gamble") return actions;
  const goesOn = step === "move" ? /^promote/ : /^(buy|flip)/;
  const end = actions.findIndex((action, index) => index > 0 && !goesOn.test(action));
  return end < 0 ? actions : actions.slice(0, end);
}

/**
 * @param {Live | undefined} live
 * @param {{view: () => View, say: (text?: string) => void}} table
 */
export function createHint(live, table) {
  /** @type {string[]} */
  let actions = [];
  /** @type {Hint["reason"]} It explains the hint's first choice. */
  let reason;
  /** @type {typeof import("../../exercise/words.js") | undefined} */
  let words;
  let askedAt = -1;

  /**
   * Asks the server, and once more when its engine is ready if the player is still at this decision.
   * @param {Color} you
   * @param {number} version
   * @returns {Promise<Hint>}
   */
  async function fetchHint(you, version) {
    const send = () => /** @type {Promise<Hint>} */ (live?.command(you, "hint", { version }));
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ApiError && error.reason === "getting_ready")) throw error;
      const matters = () => table.view().version === version;
      await untilComputerIsReady((percent) => table.say(t("table.hint.getting_ready", { percent })), matters);
      return send();
    }
  }

  async function ask() {
    const { you, version, legal } = table.view();
    if (!live || !you || !legal) return table.say(t("table.hint.wait"));
    if (askedAt === version) return;
    askedAt = version;
    table.say(t("table.hint.thinking"));
    try {
      const asked = fetchHint(you, version);
      const [hint, loaded] = await Promise.all([asked, import("../../exercise/words.js")]);
      words = loaded;
      if (table.view().version !== version) return;
      ({ actions, reason } = hint);
      table.say();
    } catch (error) {
      // The error no longer matters if the player has moved on.
      if (table.view().version === version) throw error;
    } finally {
      if (askedAt === version) askedAt = -1;
    }
  }

  /** @param {string[]} played The hint goes on only if it begins with these actions of the player. */
  function follow(played) {
    reason = undefined;
    actions =
      played.length > 0 && played.every((each, place) => each === actions[place])
        ? actions.slice(played.length)
        : [];
  }

  function shown() {
    const view = table.view();
    if (!words || !view.legal?.includes(actions[0])) return undefined;
    const next = withinStep(actions, view.step);
    const text = `${t("table.hint.text", { actions: words.actionsText(next, view) })} ${words.solutionReason(reason)}`;
    return { actions: next, threat: words.threatOf(reason), text: text.trim() };
  }

  return { ask, follow, shown };
}
