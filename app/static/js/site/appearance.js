/**
 * Switches the language, the theme and the look of the boards. The first two are kept in cookies too, so that
 * the server renders them.
 */

import { onPreference, setPreference } from "../storage/preferences.js";
import { setting } from "../storage/settings.js";
import { restoreTypedInput, typedInput } from "../ui/typed-input.js";

const page = document.documentElement;
const YEAR_SECONDS = 365 * 24 * 3600;
const themeSwitches = document.querySelectorAll("[data-theme-switch]");
const languageSwitches = /** @type {NodeListOf<HTMLSelectElement>} */ (
  document.querySelectorAll("[data-language]")
);
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (page.dataset.theme ? page.dataset.theme === "dark" : systemIsDark.matches);

/**
 * @param {string} name
 * @param {string} value
 */
function setCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API.
  document.cookie = `${name}=${encodeURIComponent(value)}; Path=${page.dataset.root}/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
}

function showTheme() {
  for (const each of themeSwitches) each.setAttribute("aria-pressed", String(isDark()));
}

/**
 * Tells the service worker of the language and the theme, because it cannot read cookies.
 * A page whose language is fixed, such as the offline page, tells it nothing.
 */
export async function updateServiceWorker() {
  if (languageSwitches.length === 0) return;
  const registration = await navigator.serviceWorker?.ready;
  registration?.active?.postMessage({ language: page.lang, theme: page.dataset.theme ?? "" });
}

for (const name of /** @type {const} */ (["board", "coordinates", "animation"])) {
  const show = () => page.setAttribute(`data-${name}`, String(setting(name)));
  show();
  onPreference(name, show);
}

// A language that was chosen on another device holds from the next page on, so that no game is interrupted.
onPreference("language", (language) => language && setCookie("language", language));
onPreference("theme", (theme) => {
  if (theme !== "light" && theme !== "dark") return;
  page.dataset.theme = theme;
  setCookie("theme", theme);
  showTheme();
  updateServiceWorker();
});

for (const each of languageSwitches) {
  each.addEventListener("change", () => {
    setPreference("language", each.value);
    const url = new URL(location.href);
    if (document.cookie.includes(`language=${each.value}`)) url.searchParams.delete("language");
    else url.searchParams.set("language", each.value);
    history.replaceState({ ...history.state, typed: typedInput() }, "", url);
    location.reload();
  });
}
if (history.state?.typed) {
  const { typed, ...rest } = history.state;
  history.replaceState(rest, "");
  restoreTypedInput(typed);
}

for (const each of themeSwitches) {
  each.addEventListener("click", () => setPreference("theme", isDark() ? "light" : "dark"));
}
systemIsDark.addEventListener("change", showTheme);
showTheme();
