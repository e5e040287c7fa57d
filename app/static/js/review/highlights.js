/**
 * Picks out the moments of a game that mattered, and puts them and the whole game into words.
 * @import { AnalysedGamble } from "../net/wire.js"
 * @import { Moment } from "../replay/moments.js"
 * @import { Color, View } from "../types.js"
 * @import { Analysis, Mistake } from "./fetching.js"
 */

import { actionsText, reasonText } from "../exercise/words.js";
import { either, t } from "../i18n.js";
import { resultWords, shortName } from "../naming.js";
import { otherColor } from "../storage/seats.js";
import { cardName, isReader, keyFor } from "../table/feedback/wording.js";
import { percent, severityOf, solutionOf } from "./words.js";

const CHIEF_MOMENTS = 3;

/**
 * @typedef {object} Highlight
 * @property {number} index The moment with this index comes just before it.
 * @property {"mistake" | "blunder" | "luck"} kind
 * @property {number} turn
 * @property {Color} player
 * @property {number} change It is what the player's winning chance gained.
 * @property {string} title
 * @property {string} why
 * @property {Mistake} [mistake]
 * @property {AnalysedGamble} [gamble]
 */

/** @type {(key: string, view: View, color: Color, turn: number) => string} */
const about = (key, view, color, turn) =>
  t(keyFor(key, view, color), { turn, player: shortName(view, color) });

/**
 * Tells a roll or a draw with its odds.
 * @param {AnalysedGamble} gamble
 * @param {boolean} lucky
 */
function gambleText({ outcome, like, odds, for_the_king }, lucky) {
  const [kind, number] = outcome.split(":");
  const faces = either(like.map((each) => each.split(":")[1]));
  const params = { faces, face: number, odds: percent(odds) };
  if (kind === "card")
    return t(`review.gamble.card.${lucky ? "good" : "bad"}`, { ...params, title: cardName(Number(number)) });
  if (for_the_king) return t("review.gamble.king", params);
  return t(`review.gamble.die.${lucky ? "good" : "bad"}`, { ...params, name: t(`die.${number}.name`) });
}

/**
 * Lists the mistakes and the strokes of luck, in the order of the game.
 * @param {Analysis} analysis
 * @param {Moment[]} moments
 * @returns {Highlight[]}
 */
export function highlightsOf({ turns, mistakes }, moments) {
  const { view } = moments[0];
  /** @param {number} at */
  const momentBefore = (at) => Math.max(0, moments.findIndex(({ actions }) => actions > at) - 1);
  const errors = mistakes.map((mistake) => {
    const { turn, player, gain, reason } = mistake;
    const [index, kind] = [momentBefore(mistake.at), severityOf(mistake)];
    const why = reason
      ? reasonText(reason, { subject: t("why.better_way"), opponent: shortName(view, otherColor(player)) })
      : t("review.better", { better: actionsText(solutionOf(mistake), moments[index].view) });
    return {
      index,
      kind,
      turn,
      player,
      change: -gain,
      title: about(`review.point.${kind}`, view, player, turn),
      why,
      mistake,
    };
  });
  const strokes = turns.flatMap(({ turn, luck, gamble }) => {
    if (!gamble) return [];
    const { player } = gamble;
    const change = player === "white" ? luck : -luck;
    // Turn 0 is the deal of the first cards.
    const title = about(
      `review.point.${change > 0 ? "luck_good" : "luck_bad"}`,
      view,
      player,
      Math.max(1, turn),
    );
    const kind = /** @type {const} */ ("luck");
    return {
      index: momentBefore(gamble.at),
      kind,
      turn,
      player,
      change,
      title,
      why: gambleText(gamble, change > 0),
      gamble,
    };
  });
  return [...errors, ...strokes].sort((first, second) => first.index - second.index);
}

/**
 * Picks the moments that mattered most: the one that decided the game, and the largest others. A player learns
 * most from their own mistakes, so those count double.
 * @param {Highlight[]} highlights
 * @param {Analysis} analysis
 * @param {View} view
 */
export function chiefOf(highlights, { decided }, view) {
  /** @param {Highlight} highlight */
  function weight({ turn, kind, change, player }) {
    const decides =
      turn === decided?.turn && !decided.gradual && decided.cause === (kind === "luck" ? "luck" : "play");
    return Math.abs(change) * (kind !== "luck" && isReader(view, player) ? 2 : 1) + (decides ? 2 : 0);
  }
  const chief = [...highlights]
    .sort((first, second) => weight(second) - weight(first))
    .slice(0, CHIEF_MOMENTS);
  return highlights.filter((highlight) => chief.includes(highlight));
}

/**
 * Says in one sentence what decided the game, and when.
 * @param {Analysis} analysis
 * @param {View} view This is the game's last view.
 */
export function decidedText({ decided, turns }, view) {
  const { result = { reason: "" } } = view;
  const { winner } = result;
  const [how, { chance }] = [resultWords(result, view).why, turns[turns.length - 1]];
  if (!decided || !winner) return t("review.decided.nothing", { how, chance: percent(chance) });
  const { cause, turn, gradual } = decided;
  // A mistake and a result off the board are told of the loser, and everything else of the winner.
  const color = cause === "luck" || gradual ? winner : otherColor(winner);
  const key = keyFor(`review.decided.${gradual ? "gradual_" : ""}${cause}`, view, color);
  const own = percent(color === "white" ? chance : 1 - chance);
  return t(key, { player: shortName(view, color), turn: Math.max(1, turn), how, chance: own });
}
