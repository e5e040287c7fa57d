/**
 * Converts between an action and its origin and target.
 * @import { Scene } from "./scene.js"
 */

import { isPoint } from "../../board/geometry.js";

export const TRAITOR = "T";

/** @param {string} origin */
export const isReserve = (origin) => origin.endsWith("@");

/**
 * Returns where an action on the board starts and ends, or undefined for any other action.
 * @param {string} action
 * @returns {{origin: string, target?: string} | undefined}
 */
export function endsOf(action) {
  if (action.startsWith("withdraw:")) return { origin: action.slice(-2) };
  if (/^T[a-h]\d$/.test(action)) return { origin: TRAITOR, target: action };
  const [, origin, target] = /^([a-h]\d|[A-Z]@|Tx)([a-h]\d)$/.exec(action) ?? [];
  return origin ? { origin: origin === "Tx" ? TRAITOR : origin, target } : undefined;
}

/**
 * @param {string} origin
 * @param {string} target
 */
export function actionBetween(origin, target) {
  if (origin !== TRAITOR) return origin + target;
  return isPoint(target) ? target : `Tx${target}`;
}

/** @param {string[]} actions */
export const originsOf = (actions) => [...new Set(actions.flatMap((action) => endsOf(action)?.origin ?? []))];

/**
 * @param {string[]} actions
 * @param {string | undefined} origin
 */
export const targetsOf = (actions, origin) =>
  actions.map(endsOf).flatMap((ends) => (ends?.target && ends.origin === origin ? ends.target : []));

/**
 * Returns the actions that the player can choose on the board, now or in advance.
 * @param {Pick<Scene, "legal" | "premovable">} scene
 */
export const choosable = ({ legal, premovable }) => (legal.length > 0 ? legal : premovable);

/**
 * Returns what the player has picked up, or else the only thing that they can pick up.
 * @param {Scene} scene
 */
export function selectedOrigin({ legal, premovable, choice, pending }) {
  if (premovable.length > 0) return choice.origin;
  if (pending || legal.length === 0) return undefined;
  const origins = originsOf(legal);
  return choice.origin ?? (origins.length === 1 ? origins[0] : undefined);
}

/**
 * Returns the card that the player has picked, or the only one that they can discard.
 * @param {Scene} scene
 */
export function selectedCard({ legal, choice }) {
  if (legal.length === 1 && legal[0].startsWith("discard:")) return Number(legal[0].split(":")[1]);
  return legal.length > 0 ? choice.card : undefined;
}
