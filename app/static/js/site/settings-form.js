/**
 * Lets a player change the settings, on their own page and at the table.
 * @import { SettingName } from "../storage/settings.js"
 */

import { t } from "../i18n.js";
import { onPreference, setPreference } from "../storage/preferences.js";
import { SETTING_NAMES, setting } from "../storage/settings.js";
import { el } from "../ui/dom.js";

/** @type {Partial<Record<SettingName, string[]>>} */
const CHOICES = { animation: ["full", "still", "off"], board: ["green", "wood", "blue", "grey"] };

/**
 * Makes a checkbox, or else the radio button for one value of the setting.
 * @param {SettingName} name
 * @param {string} [value]
 */
function input(name, value) {
  /** @type {HTMLInputElement} */
  const field = el("input", {
    type: value ? "radio" : "checkbox",
    name,
    value,
    autocomplete: "off",
    onchange: () => setPreference(name, value ?? field.checked),
  });
  function show() {
    field.checked = setting(name) === (value ?? true);
  }
  show();
  onPreference(name, show);
  return field;
}

/** @param {SettingName} name */
function control(name) {
  const choices = CHOICES[name];
  if (!choices) return el("label", { class: "check" }, input(name), t(`settings.${name}`));
  const segments = choices.map((value) =>
    el(
      "label",
      {},
      input(name, value),
      name === "board" && el("i", { class: "swatch", "data-board": value }),
      t(`settings.${name}.${value}`),
    ),
  );
  return el(
    "fieldset",
    {},
    el("legend", {}, t(`settings.${name}`)),
    el("div", { class: "segmented" }, ...segments),
  );
}

/** @type {HTMLElement | undefined} */
let form;

/** Returns the page's one form, which keeps itself up to date. */
export function settingsForm() {
  form ??= el("div", { class: "settings" }, ...SETTING_NAMES.map(control));
  return form;
}
