/** Shows the rating beside a name at a rated game's table, with its change once the result is counted. */

import { t } from "../i18n.js";
import { follow } from "../net/live.js";
import { toast } from "../ui/dialog.js";
import { changeBadge, changeText, ratingLabel, ratingText } from "./rating.js";

/**
 * @param {HTMLElement} place
 * @param {import("../types.js").View} view
 * @param {import("../types.js").Color} color
 */
export function keepRatingIn(place, { id, you, status }, color) {
  let untold = color === you && status === "playing";
  follow(`ratings:${id}`, (/** @type {import("../net/wire.js").GameRatings | undefined} */ data) => {
    const rating = data?.ratings[color];
    place.replaceChildren(rating ? ratingLabel(rating) : "");
    if (rating?.change === undefined) return;
    place.append(changeBadge(rating.change));
    if (untold) toast(t("rating.yours", { value: ratingText(rating), change: changeText(rating.change) }));
    untold = false;
  });
}
