/**
 * A game's house rules in words.
 * @import { View } from "../types.js"
 */

import { pageUrl } from "../dom.js";
import { chooseVariants, t } from "../i18n.js";

/** @param {unknown} value */
const spelled = (value) =>
  value instanceof Object
    ? Object.entries(value)
        .map(([kind, each]) => `${t(`piece.${kind}`)} ${each}`)
        .join(", ")
    : value;

/** @param {Record<string, unknown>} options as in a view or a record */
export const houseRules = (options) =>
  Object.entries(options)
    .filter(([, value]) => value !== false)
    .map(([id, value]) => ({
      id,
      name: t(`option.${id}.name`),
      effect: t(`option.${id}.effect`, { value: spelled(value) }),
    }));

/**
 * A link in which the text forms of rules and positions stay readable.
 * @param {string} path
 * @param {Record<string, string | number | undefined>} parts those that are empty are left out
 */
export function linkTo(path, parts) {
  const query = Object.entries(parts)
    .filter(([, text]) => text)
    .map(([name, text]) => `${name}=${String(text).replaceAll(", ", ",").replaceAll(" ", "_")}`);
  return pageUrl(query.length > 0 ? `${path}?${query.join("&")}` : path);
}

/** @param {View} view */
export const rulesLink = ({ rules }) =>
  linkTo("rules", { rules: rules.options_text, edition: rules.edition });

/**
 * From now on, the page's words and its link to the rules are those of this game.
 * @param {View} view
 */
export function followRules(view) {
  chooseVariants(houseRules(view.options).map(({ id }) => id));
  document.querySelector("#rules-link")?.setAttribute("href", rulesLink(view));
}
