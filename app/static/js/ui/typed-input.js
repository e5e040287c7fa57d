/** Carries what has been typed or chosen on a page across the reload that a change of language needs. */

const FIELDS =
  "main :is(textarea, select:not([data-language]), details, input:not([type=password], [type=file], [type=range], [readonly]))";
/** A script may build its fields only once the server has answered. */
const WAIT_MS = 15_000;

/** @typedef {HTMLInputElement | HTMLDetailsElement} Field */

/** @param {Field} field */
const propertyOf = (field) =>
  field instanceof HTMLDetailsElement ? "open" : /^(radio|checkbox)$/.test(field.type) ? "checked" : "value";

/** Keys the fields by kind, name and position, which are the same in every language. */
function fieldsByKey() {
  /** @type {Map<string, Field>} */
  const fields = new Map();
  for (const field of /** @type {NodeListOf<Field>} */ (document.querySelectorAll(FIELDS))) {
    let key = `${field.localName} ${field.getAttribute("name")}`;
    while (fields.has(key)) key += "+";
    fields.set(key, field);
  }
  return fields;
}

export const typedInput = () =>
  [...fieldsByKey()].map(([key, field]) => [key, Reflect.get(field, propertyOf(field))]);

/** @param {[string, string | boolean][]} saved */
export function restoreTypedInput(saved) {
  const waiting = new Map(saved);
  function restore() {
    for (const [key, field] of fieldsByKey()) {
      const [property, value] = [propertyOf(field), waiting.get(key)];
      if (!waiting.delete(key) || Reflect.get(field, property) === value) continue;
      Reflect.set(field, property, value);
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
  const observer = new MutationObserver(restore);
  observer.observe(document.body, { subtree: true, childList: true });
  setTimeout(() => observer.disconnect(), WAIT_MS);
  restore();
}
