/** The tab's title and icon, which tell a player who is looking elsewhere that something waits for them. */

import { staticUrl } from "./dom.js";

/** @type {{title: string, waits: boolean, call?: string}} */
const tab = { title: document.title, waits: false };

/** @param {Partial<typeof tab>} change `title` and `waits` are the page's own, and a `call` goes before them. */
export function showInTab(change) {
  const { title, waits, call } = Object.assign(tab, change);
  const [text, favicon] = [call ? `${call} · ${title}` : title, document.querySelector("#favicon")];
  const picture = staticUrl(waits || call ? "art/favicon-turn.svg" : "art/favicon.svg");
  if (document.title !== text) document.title = text;
  if (favicon instanceof HTMLLinkElement && favicon.href !== picture) favicon.href = picture;
}

export const pageTitle = () => tab.title;
