/**
 * Puts a game's house rules into words and links.
 * @import { View } from "../types.js"
 */

import { chooseVariants, t } from "../i18n.js";
import { pageUrl } from "../ui/dom.js";

/** @param {unknown} value */
const spelled = (value) =>
  value instanceof Object
    ? Object.entries(value)
        .map(([kind, each]) => `${t(`piece.${kind}`)} ${each}`)
        .join(", ")
    : value;

/** @param {Record<string, unknown>} options */
export const houseRules = (options) =>
  Object.entries(options)
    .filter(([, value]) => value !== false)
    .map(([id, value]) => ({
      id,
      name: t(`option.${id}.name`),
      effect: t(`option.${id}.effect`, { value: spelled(value) }),
    }));

/**
 * Builds a link in which rules and positions stay readable. Empty parts are left out.
 * @param {string} path
 * @param {Record<string, string | number | undefined>} parts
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
 * Makes the page's texts and its links to the rules follow this game's house rules.
 * @param {View} view
 */
export function followRules(view) {
  chooseVariants(houseRules(view.options).map(({ id }) => id));
  const { search } = new URL(rulesLink(view));
  for (const link of document.querySelectorAll("a[data-rules]")) Object.assign(link, { search });
}
