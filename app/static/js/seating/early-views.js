/** Spares the first load its requests for views: the page holds the cookie's, and head-start.js asks for a link's. */

import { viewAs } from "../net/api.js";

/**
 * The key is a seat's token, or undefined for the cookie.
 * @type {Map<string | undefined, Promise<import("../types.js").View | undefined>>}
 */
const views = new Map(Object(globalThis).gambleChessHeadStart?.views);

const inPage = document.querySelector("#view")?.textContent;
const [arrival] = performance.getEntriesByType("navigation");
// Going back may bring an old page out of the cache.
if (inPage && Object(arrival).type !== "back_forward") views.set(undefined, JSON.parse(inPage));

/** @type {typeof viewAs} */
export const earlyViewAs = async (gameId, token) => (await views.get(token)) ?? viewAs(gameId, token);

/** Drops the early views, which are out of date after the first load. */
export const forgetEarlyViews = () => views.clear();
