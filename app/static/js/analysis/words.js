/** An analysis's findings, as they are told. */

import { language, t } from "../i18n.js";

const BLUNDER = 0.15;

export const percent = new Intl.NumberFormat(language, { style: "percent" }).format;

/**
 * In percentage points.
 * @param {number} share
 */
export const pointsOf = (share) => Math.round(100 * Math.abs(share));

/** @param {number} share */
export const signedPoints = (share) =>
  `${pointsOf(share) === 0 ? "±" : share < 0 ? "−" : "+"}${pointsOf(share)}`;

/** @param {number} share White's */
export const sideOf = (share) => t(share < 0 ? "color.black" : "color.white");

/**
 * As "White +12".
 * @param {number} change White's
 */
export const gainText = (change) => (pointsOf(change) ? `${sideOf(change)} +${pointsOf(change)}` : "±0");

/** @param {{gain: number}} mistake */
export const severityOf = ({ gain }) => (gain >= BLUNDER ? "blunder" : "mistake");

/**
 * The better choice, and of what follows it only a flip or a card, which may be its point.
 * @param {{better: string[], then: string[]}} mistake
 */
export const solutionOf = ({ better, then }) => [
  ...better,
  ...then.filter((action) => !/^(save|buy:.|roll|draw|pass)$/.test(action)),
];
