/**
 * Fills the form for a new tournament with the terms of an earlier one.
 * @import { TournamentView } from "../net/wire.js"
 */

import { chooseClock } from "../start/clock-form.js";
import { required } from "../ui/dom.js";

/** Spells a time as a `datetime-local` field does, in the reader's zone. */
export const fieldValue = (/** @type {Date} */ time) =>
  new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 16);

/** Returns the next time with the same weekday and hour, which a change to summer time leaves alone. */
function nextLike(/** @type {number} */ startsAt) {
  const next = new Date(startsAt);
  do next.setDate(next.getDate() + 7);
  while (next.getTime() < Date.now());
  return next;
}

/**
 * @param {HTMLFormElement} form
 * @param {TournamentView} earlier
 */
export function fillLike(form, earlier) {
  const values = {
    name: earlier.name,
    description: earlier.description ?? "",
    date: earlier.starts_at ? fieldValue(nextLike(earlier.starts_at)) : "",
    system: earlier.double ? "double" : earlier.system,
    rounds: String(earlier.planned_rounds ?? ""),
    pause: String(earlier.pause),
  };
  const pauses = required("[name=pause]", HTMLSelectElement, form);
  // A tournament that a program made may have a pause that the form does not offer.
  if (![...pauses.options].some(({ value }) => value === values.pause))
    pauses.add(new Option(`${values.pause} s`, values.pause));
  for (const [name, value] of Object.entries(values)) Object(form.elements.namedItem(name)).value = value;
  for (const flag of /** @type {const} */ (["rated", "public"]))
    required(`[name=${flag}]`, HTMLInputElement, form).checked = Boolean(earlier[flag]);
  chooseClock(form, earlier.time_control);
}
