/** Runs on every page. The header's language and theme are kept in cookies, so that the server renders them. */

import "../ui/input-guard.js";
import "../net/site-notice.js";
import { listenForCalls } from "../player/call.js";
import { expireGameKeys } from "../storage/storage.js";
import { required } from "../ui/dom.js";
import { restoreTypedInput, typedInput } from "../ui/typed-input.js";

const page = document.documentElement;
const YEAR_SECONDS = 365 * 24 * 3600;

/**
 * @param {string} name
 * @param {string} value
 * @returns {boolean} whether the browser kept it
 */
function setCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API.
  document.cookie = `${name}=${value}; Path=${page.dataset.root}/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
  return document.cookie.includes(`${name}=${value}`);
}

document.querySelector("#language")?.addEventListener("change", () => {
  const { value } = required("#language", HTMLSelectElement);
  const url = new URL(location.href);
  if (setCookie("language", value)) url.searchParams.delete("language");
  else url.searchParams.set("language", value);
  history.replaceState({ ...history.state, typed: typedInput() }, "", url);
  location.reload();
});
if (history.state?.typed) {
  const { typed, ...rest } = history.state;
  history.replaceState(rest, "");
  restoreTypedInput(typed);
}

const themeSwitch = required("#theme", HTMLButtonElement);
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (page.dataset.theme ? page.dataset.theme === "dark" : systemIsDark.matches);
const showTheme = () => themeSwitch.setAttribute("aria-pressed", String(isDark()));

/**
 * Tells the service worker of the language and the theme, because it cannot read cookies.
 * A page whose language is fixed, such as the offline page, tells it nothing.
 */
async function updateServiceWorker() {
  if (!document.querySelector("#language")) return;
  const registration = await navigator.serviceWorker?.ready;
  registration?.active?.postMessage({ language: page.lang, theme: page.dataset.theme ?? "" });
}

themeSwitch.addEventListener("click", () => {
  page.dataset.theme = isDark() ? "light" : "dark";
  setCookie("theme", page.dataset.theme);
  showTheme();
  updateServiceWorker();
});
systemIsDark.addEventListener("change", showTheme);
showTheme();

expireGameKeys(document.querySelector("main")?.dataset.gameId);

// Service workers are absent on plain HTTP, and refused where site data is blocked. Pages work without one.
function installServiceWorker() {
  const script = `${page.dataset.root}/service-worker.js`;
  navigator.serviceWorker?.register(script).then(updateServiceWorker, () => {});
}

function startBackgroundWork() {
  installServiceWorker();
  if (document.querySelector("#words")) listenForCalls();
}

// Background requests must not compete with those that load the page.
if (document.readyState === "complete") startBackgroundWork();
else addEventListener("load", startBackgroundWork);
