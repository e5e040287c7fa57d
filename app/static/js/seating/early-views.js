/**
 * The views that a game's page will most likely need, asked for while its larger script is still loading.
 * @import { View } from "../types.js"
 */

import { viewAs } from "../api.js";
import { seatFor } from "../seats.js";

/** @type {Map<string | undefined, Promise<View | undefined>>} By token. Without one, the cookie decides. */
const views = new Map();

/** @param {View} inPage */
function begin(inPage) {
  const [arrival] = performance.getEntriesByType("navigation");
  // Going back may bring an old page out of the cache.
  if (Object(arrival).type !== "back_forward") views.set(undefined, Promise.resolve(inPage));

  const linked = [...location.hash.matchAll(/[#&]seat=([\w-]+)/g)].map((found) => found[1]);
  const seat = seatFor(inPage.id);
  for (const token of new Set(linked.length > 0 ? linked : [seat?.token, seat?.otherToken])) {
    if (!token) continue;
    const view = viewAs(inPage.id, token);
    // Whoever awaits it later hears of the failure.
    view.catch(() => {});
    views.set(token, view);
  }
}

/** @type {typeof viewAs} */
export const earlyViewAs = (gameId, token) => views.get(token) ?? viewAs(gameId, token);

/** After the first load they are out of date. */
export const forgetEarlyViews = () => views.clear();

const text = document.querySelector("#view")?.textContent;
if (text) begin(JSON.parse(text));
