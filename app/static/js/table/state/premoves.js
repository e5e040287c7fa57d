/**
 * Lists what a player may choose in advance. These are the actions that some reply could make legal, so other
 * pieces block nothing. Whether one is legal, the server says when the turn begins.
 * @import { View } from "../../types.js"
 */

import { colorOf } from "../../board/artwork.js";
import { squareRows } from "../../board/geometry.js";

const SQUARES = squareRows("white").flat();

/** @type {Record<string, (aside: number, along: number, ahead: number) => boolean>} */
const REACHES = {
  P: (aside, _, ahead) => aside <= 1 && ahead === 1,
  N: (aside, along) => aside * along === 2,
  B: (aside, along) => aside === along,
  R: (aside, along) => aside * along === 0,
  Q: (aside, along) => aside === along || aside * along === 0,
  K: (aside, along) => Math.max(aside, along) === 1,
};

/**
 * Lists the squares to which a piece's way of moving leads.
 * @param {string} piece
 * @param {string} from
 * @param {number} forward It is 1 for White and -1 for Black.
 */
const reachOf = (piece, from, forward) =>
  SQUARES.filter((to) => {
    const [files, ranks] = [0, 1].map((place) => to.charCodeAt(place) - from.charCodeAt(place));
    return to !== from && REACHES[piece](Math.abs(files), Math.abs(ranks), ranks * forward);
  });

/** @param {View} view */
export function premovesIn({ you, position, rules, threats }) {
  if (!you) return [];
  const { board, traitor, [you]: own } = position;
  const forward = you === "white" ? 1 : -1;
  const moves = Object.entries(board)
    .filter(([, letter]) => colorOf(letter) === you)
    .flatMap(([from, letter]) => reachOf(letter.toUpperCase(), from, forward).map((to) => from + to));
  const ownRank = (/** @type {string} */ square) => (forward > 0 ? Number(square[1]) : 9 - Number(square[1]));
  const drops = Object.keys(own.reserve).flatMap((piece) =>
    SQUARES.filter((to) => rules.drop_ranks[piece].includes(ownRank(to))).map((to) => `${piece}@${to}`),
  );
  if (traitor.owner !== you) return [...moves, ...drops];
  const straight = reachOf("R", traitor.at, forward);
  const steps = reachOf("K", traitor.at, forward).filter((to) => straight.includes(to) && !/[h8]/.test(to));
  return [
    ...moves,
    ...drops,
    ...steps.map((to) => `T${to}`),
    ...threats.traitor.map((square) => `Tx${square}`),
  ];
}
