/**
 * Sends a record to the server to be read, and puts what is wrong with it into words.
 * @import { DiceRecord } from "../fairness/check.js"
 * @import * as Wire from "../net/wire.js"
 * @import { GameHistory } from "../replay/moments.js"
 */

import { chanceText } from "../fairness/report.js";
import { errorText, has, t } from "../i18n.js";
import { request } from "../net/api.js";
import { refusalText } from "../table/feedback/wording.js";
import { pageUrl } from "../ui/dom.js";

/**
 * @typedef {Omit<Wire.RefusalView, "message"> & {line?: number, turn?: number, action?: string, action_index?: number}} Fault
 * @typedef {Pick<Wire.Replay, "stored" | "differences">} Comparison
 * @typedef {DiceRecord & Comparison & {history: GameHistory, assumed?: string[], fault?: Fault}} Replay
 */

const ANSWER_TIMEOUT_MS = 60_000;

/**
 * Uploads a record as bytes, because only the server can tell its encoding.
 * @param {Blob} file
 * @returns {Promise<{replay?: Replay, fault?: Fault}>}
 */
export async function upload(file) {
  try {
    const init = { method: "POST", body: file, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) };
    const response = await fetch(pageUrl("api/replays?partial=true"), init);
    const answer = await response.json();
    return response.ok ? { replay: answer, fault: answer.fault } : { fault: answer.error };
  } catch {
    return { fault: { code: "network" } };
  }
}

/**
 * @param {Blob} file
 * @param {number} turn
 * @returns {Promise<Wire.TurnPosition>}
 */
export const positionIn = (file, turn) =>
  request("POST", `api/replays/position?turn=${turn}`, { body: file }).catch((fault) =>
    Promise.reject({ text: faultText(fault).why }),
  );

/** @param {Fault} fault */
export function faultText(fault) {
  const { reason, params = {}, line, turn, action } = fault;
  if (!reason) return { where: "", why: errorText(fault) };
  const where = [
    line && t("record.line", { line }),
    turn && t("record.turn", { turn }),
    // The traitor's action is labelled, because a German reader would take a bare "Td5" for a rook's move.
    action && t(/^Tx?[a-h]\d$/i.test(action) ? "record.traitor_action" : "record.action", { action }),
  ];
  const color = params.winner ?? params.player;
  const key = `record.fault.${reason}`;
  const expected = reason === "wrong_chance" ? chanceText(`${params.expected}`) : params.expected;
  const words = { ...params, expected, color: color && t(`color.${color}`) };
  const why = has(key) ? t(key, words) : refusalText(fault);
  return { where: where.filter(Boolean).join(" · "), why };
}
