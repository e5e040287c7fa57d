/**
 * Sets the tab's title and icon, which tell a player who is looking elsewhere that something waits for them.
 */

import { staticUrl } from "./dom.js";

/** @type {{title: string, waits: boolean, call?: string}} */
const tab = { title: document.title, waits: false };

/**
 * @param {Partial<typeof tab>} change The page sets `title` and `waits`. A `call` is shown before the title.
 */
export function showInTab(change) {
  const { title, waits, call } = Object.assign(tab, change);
  const [text, favicon] = [call ? `${call} · ${title}` : title, document.querySelector("#favicon")];
  const picture = staticUrl(waits || call ? "art/favicon-turn.svg" : "art/favicon.svg");
  if (document.title !== text) document.title = text;
  if (favicon instanceof HTMLLinkElement && favicon.href !== picture) favicon.href = picture;
}

export const pageTitle = () => tab.title;
