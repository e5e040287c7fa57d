/** Reads the next game's settings from the form of game-settings.html, and sums them up in one line. */

import { optionsOf } from "../house-rules/form.js";
import { t } from "../i18n.js";
import { clockText } from "../naming.js";

/** @param {FormData} data */
function clockOf(data) {
  const number = (/** @type {string} */ name) => Number(data.get(name));
  if (data.get("pace") === "days") return { days: number("days") };
  if (data.get("pace") === "live") return { initial: number("minutes") * 60, increment: number("increment") };
  return undefined;
}

/** @param {HTMLFormElement} form */
export function settingsOf(form) {
  const data = new FormData(form);
  return {
    name: String(data.get("name")).trim(),
    color: String(data.get("color")),
    options: optionsOf(form),
    clock: clockOf(data),
    rated: data.has("rated") || undefined,
    public: data.has("public") || undefined,
  };
}

/** @param {HTMLFormElement} form */
export function summarize(form) {
  form.dataset.pace = String(new FormData(form).get("pace"));
  const { color, options, clock, rated, public: listed } = settingsOf(form);
  const count = Object.keys(options).length;
  const parts = [color === "random" ? t("home.color.by_lot") : t(`color.${color}`), clockText(clock)];
  if (count) parts.push(t("home.rules_changed", { count }));
  const online = [rated && t("rating.rated"), listed && t("lobby.public")].filter(Boolean);
  for (const line of document.querySelectorAll(".summary")) {
    const shown = line.hasAttribute("data-both-colors") ? parts.slice(1) : [...parts, ...online];
    line.textContent = shown.join(" · ");
  }
}
