/** Shows the rating beside a name at a rated game's table, with its change once the result is counted. */

import { follow } from "../net/live.js";
import { changeBadge, ratingLabel } from "./rating.js";

/**
 * @param {HTMLElement} place
 * @param {import("../types.js").View} view
 * @param {import("../types.js").Color} color
 */
export function keepRatingIn(place, { id }, color) {
  follow(`ratings:${id}`, (/** @type {import("../net/wire.js").GameRatings | undefined} */ data) => {
    const rating = data?.ratings[color];
    place.replaceChildren(rating ? ratingLabel(rating) : "");
    if (rating?.change !== undefined) place.append(changeBadge(rating.change));
  });
}
