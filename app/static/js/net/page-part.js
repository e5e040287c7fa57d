/** Fetches a part of another page, so that a dialog can show what the server has rendered. */

import { language } from "../i18n.js";
import { pageUrl } from "../ui/dom.js";
import { ApiError } from "./api.js";

const ANSWER_TIMEOUT_MS = 10_000;
/** @type {Map<string, Promise<Element>>} */
const fetched = new Map();

/**
 * @param {string} path
 * @param {string} selector
 */
async function fetchPart(path, selector) {
  const url = new URL(pageUrl(path));
  url.searchParams.set("language", language);
  const text = await fetch(url, { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) })
    .then((response) => response.text())
    .catch(() => "");
  const part = new DOMParser().parseFromString(text, "text/html").querySelector(selector);
  if (part) return part;
  fetched.delete(path);
  throw new ApiError(0, { code: "network" });
}

/**
 * Returns a new copy of the element. Its page is fetched only once.
 * @param {string} path It starts below the site's root.
 * @param {string} selector
 */
export async function pagePart(path, selector) {
  const part = fetched.get(path) ?? fetchPart(path, selector);
  fetched.set(path, part);
  return document.importNode(await part, true);
}
