/** Puts the findings of an analysis into words and figures. */

import { language, t } from "../i18n.js";

const BLUNDER = 0.15;

export const percent = new Intl.NumberFormat(language, { style: "percent" }).format;

/**
 * Returns the size of a share in percentage points.
 * @param {number} share
 */
export const pointsOf = (share) => Math.round(100 * Math.abs(share));

/** @param {number} share */
export const signedPoints = (share) =>
  `${pointsOf(share) === 0 ? "±" : share < 0 ? "−" : "+"}${pointsOf(share)}`;

/** @param {number} share A positive share favours White. */
export const sideOf = (share) => t(share < 0 ? "color.black" : "color.white");

/** @type {(mistake: {gain: number}) => "blunder" | "mistake"} */
export const severityOf = ({ gain }) => (gain >= BLUNDER ? "blunder" : "mistake");

/**
 * Returns the better choice, and the later actions that explain it, such as a flip or a card with its drops.
 * @param {{better: string[], then: string[]}} mistake
 */
export function solutionOf({ better, then }) {
  /** @param {string} action */
  const matters = (action) =>
    action.startsWith("buy:")
      ? then.some((later) => later.startsWith(`${action.slice(4)}@`))
      : !["save", "roll", "draw", "pass"].includes(action);
  return [...better, ...then.filter(matters)];
}

/**
 * Returns a small share in percentage points, with one decimal.
 * @param {number} share
 */
export const finePoints = (share) =>
  (100 * share).toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
