/**
 * Checks a finished game's record against its seed, and against what this browser noted during the game.
 * @import { StartPosition } from "../net/wire.js"
 * @import { Fairness } from "./notes.js"
 * @import { Chance } from "./recompute.js"
 * @import { Shown } from "./shown.js"
 */

import { recompute } from "./recompute.js";
import { fromHex, sha256, toHex } from "./sha256.js";
import { GAP, HIDDEN_CARD, outMark } from "./shown.js";

/**
 * @typedef {{commitment?: string, seed?: string, entropy?: {white?: string, black?: string}}} Secrets
 * @typedef {{actions: string[], fairness: Secrets, position?: StartPosition}} DiceRecord
 * @typedef {{noted?: Fairness, shown?: Shown}} Memory
 * @typedef {{state: "holds" | "fails" | "unknown", what: string, params?: Record<string, unknown>}} Finding
 * @typedef {{verdict: "proven" | "late" | "consistent" | "failed", findings: Finding[], chances: Chance[]}} Report
 */

const COLORS = /** @type {const} */ (["white", "black"]);

/**
 * @param {Secrets} fairness
 * @param {Memory} memory
 * @returns {Finding}
 */
function checkCommitment({ commitment, seed = "" }, { noted, shown }) {
  const hash = /^[0-9a-f]{64}$/.test(seed) && toHex(sha256(fromHex(seed)));
  if (noted?.commitment && hash !== noted.commitment) return { state: "fails", what: "commitment_changed" };
  if (!commitment && !noted?.commitment) return { state: "unknown", what: "commitment_missing" };
  if (commitment && hash !== commitment) return { state: "fails", what: "commitment_broken" };
  if (!noted?.commitment) return { state: "unknown", what: "commitment_unnoted" };
  const turn = shown?.since ?? 1;
  return { state: "holds", what: turn > 1 ? "commitment_late" : "commitment", params: { turn } };
}

/**
 * @param {Secrets} fairness
 * @param {Memory} memory
 * @returns {Finding}
 */
function checkEntropy({ entropy = {} }, { noted }) {
  const known = COLORS.filter((color) => noted?.entropy[color] !== undefined);
  // A game that never started shows no entropy, and used none.
  const stated = Object.keys(entropy).length > 0;
  if (stated && known.some((color) => noted?.entropy[color] !== (entropy[color] ?? "")))
    return { state: "fails", what: "entropy_changed" };
  if (known.length === 0) return { state: "unknown", what: "entropy_unnoted" };
  return { state: "holds", what: known.length === 1 ? "entropy_own" : "entropy" };
}

/**
 * @param {ReturnType<typeof recompute>} recomputed
 * @returns {Finding}
 */
function checkChances({ chances, stray }) {
  const last = chances.at(-1);
  if (stray !== undefined) return { state: "fails", what: "stray_card", params: { card: stray } };
  if (last && last.stated !== last.computed)
    return { state: "fails", what: "chance_differs", params: { ...last, number: chances.length - 1 } };
  const rolls = chances.filter(({ stated }) => stated.startsWith("die:")).length;
  return { state: "holds", what: "chances", params: { rolls, draws: chances.length - rolls } };
}

/**
 * Tells whether the marks occur in the record in order. Other actions may lie between them only at a GAP.
 * @param {string[]} marks
 * @param {string[]} recorded
 */
function occurIn(marks, recorded) {
  let position = 0;
  const runs = marks.join(" ").split(GAP);
  for (const [index, text] of runs.entries()) {
    const run = text.split(" ").filter(Boolean);
    const fits = () =>
      run.every((mark, offset) => {
        const stated = recorded[position + offset];
        return mark === stated || (mark === HIDDEN_CARD && stated?.startsWith("card:"));
      });
    while (!fits()) {
      if (index === 0 || ++position > recorded.length) return false;
    }
    position += run.length;
  }
  return true;
}

/**
 * @param {Omit<DiceRecord, "fairness">} record
 * @param {string[]} replayed
 * @param {Memory} memory
 * @returns {Finding}
 */
function checkShown({ actions, position }, replayed, { shown }) {
  const recorded = actions.filter((action) => /^(die|card|play|discard):/.test(action));
  const marks = shown?.marks ?? [];
  const otherDeck = shown && shown.out !== outMark(position);
  if (otherDeck || !occurIn(marks, recorded)) return { state: "fails", what: "shown_differs" };
  if (replayed.join() !== recorded.join()) return { state: "fails", what: "replay_differs" };
  const count = marks.filter((mark) => mark !== GAP && mark !== HIDDEN_CARD).length;
  return count > 0
    ? { state: "holds", what: "shown", params: { count } }
    : { state: "unknown", what: "shown_unnoted" };
}

/**
 * @param {DiceRecord} record
 * @param {string[]} replayed Holds the marks of the events that the replay shows.
 * @param {Memory} memory
 * @returns {Report}
 */
export function checkDice({ actions, fairness, position }, replayed, memory) {
  const recomputed = recompute(actions, fairness.seed ?? "", fairness.entropy ?? {}, position);
  const commitment = checkCommitment(fairness, memory);
  const findings = [
    commitment,
    checkEntropy(fairness, memory),
    checkChances(recomputed),
    checkShown({ actions, position }, replayed, memory),
  ];
  /** @type {Report["verdict"]} */
  let verdict = commitment.what === "commitment_late" ? "late" : "proven";
  if (commitment.state === "unknown") verdict = "consistent";
  if (findings.some(({ state }) => state === "fails")) verdict = "failed";
  return { verdict, findings, chances: recomputed.chances };
}
