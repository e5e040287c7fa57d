/** Lists the preferences that a player sets for the table, with their usual values. */

import { preference } from "./preferences.js";

const USUAL = {
  sound: true,
  premoves: true,
  kingWarning: true,
  coordinates: true,
  keys: true,
  chatMuted: false,
  animation: "full",
  board: "green",
};

/** @typedef {keyof typeof USUAL} SettingName */

export const SETTING_NAMES = /** @type {SettingName[]} */ (Object.keys(USUAL));

/**
 * @template {SettingName} Name
 * @param {Name} name
 */
export const setting = (name) => preference(name, USUAL[name]);
