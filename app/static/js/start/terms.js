/**
 * Remembers the terms of the last game, and puts terms into words.
 * @import { TimeControlView } from "../net/wire.js"
 * @typedef {object} Terms
 * @property {string} [color]
 * @property {TimeControlView} [clock]
 * @property {Record<string, any>} [options]
 * @property {boolean} [rated]
 * @property {boolean} [public]
 */

import { t } from "../i18n.js";
import { clockText } from "../naming.js";
import { preference, setPreference } from "../storage/preferences.js";

/** @type {boolean | undefined} This choice ends with the page, so that no later game is public unawares. */
let isPublic;

/** @returns {Terms} */
export const lastTerms = () => ({
  ...preference("terms", {}),
  public: isPublic,
  options: preference("houseRules", {}),
});

/** @param {Terms} terms */
export function rememberTerms({ color, clock, rated, public: listed, options }) {
  isPublic = listed;
  setPreference("terms", { color, clock, rated });
  setPreference("houseRules", options ?? {});
}

/**
 * Returns the terms on which a game was played, as far as its view or its summary tells them.
 * @param {{time_control?: TimeControlView, rated?: boolean, options?: Record<string, unknown>}} game
 * @returns {Terms}
 */
export const termsOf = ({ time_control, rated, options = {} }) => ({
  clock: time_control,
  rated,
  options: Object.fromEntries(Object.entries(options).filter(([, value]) => value !== false)),
});

/**
 * Lists the terms in words. A random colour is left out, because it is the usual choice.
 * @param {Terms} terms
 */
export function termsInWords({ color = "random", clock, options = {}, rated, public: listed }) {
  const count = Object.keys(options).length;
  return [
    color !== "random" && t(`color.${color}`),
    clockText(clock),
    count > 0 && t("start.house_rules", { count }),
    rated && t("rating.rated"),
    listed && t("lobby.public"),
  ].filter((part) => typeof part === "string");
}
