/** Shows a rating and its change, the same way on every page. */

import { t } from "../i18n.js";
import { el } from "../ui/dom.js";

/** @param {import("../net/wire.js").RatingView} rating */
export const ratingText = ({ value, provisional }) => `${value}${provisional ? "?" : ""}`;

/** @param {import("../net/wire.js").RatingView} rating */
export function ratingLabel(rating) {
  const title = t(rating.provisional ? "rating.is_provisional" : "rating.is", { value: rating.value });
  return el("span", { class: "rating numeric", role: "img", "aria-label": title, title }, ratingText(rating));
}

/** @param {number} change */
export const changeText = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {number} change */
export function changeBadge(change) {
  const text = changeText(change);
  const tone = change < 0 ? "danger" : change > 0 ? "primary" : "";
  const title = t("rating.change", { change: text });
  return el("span", { class: `badge numeric ${tone}`, role: "img", "aria-label": title, title }, text);
}
