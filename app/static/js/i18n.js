/** Looks up the page's words. The server chooses the language, and sends the words as a script. */

export const language = document.documentElement.lang;

/** @type {Record<string, string>} */
const words = Object(globalThis).gambleChessWords;
const plurals = new Intl.PluralRules(language);
/** @type {string[]} */
let variants = [];

/**
 * Makes the words under `KEY@NAME` replace those under `KEY`, for each of these names.
 * @param {string[]} names
 */
export function chooseVariants(names) {
  variants = names;
}

/** @param {string} key */
const variantOf = (key) => variants.map((name) => `${key}@${name}`).find((it) => it in words) ?? key;

/** @param {string} key */
export function has(key) {
  return Object.hasOwn(words, variantOf(key)) || Object.hasOwn(words, `${key}.other`);
}

/**
 * Returns the words for `key`, with `{name}` filled in. A `count` picks the plural form.
 * @param {string} key
 * @param {Record<string, unknown>} [params]
 */
export function t(key, params = {}) {
  const form = typeof params.count === "number" ? plurals.select(params.count) : "other";
  const text = words[`${key}.${form}`] ?? words[variantOf(key)] ?? words[`${key}.other`];
  if (text === undefined) {
    console.error(`No words for ${key}`);
    return key;
  }
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => String(params[name] ?? placeholder));
}

/** @param {unknown} error It may be the server's refusal, or anything else that was thrown. */
export function errorText(error) {
  const { code, reason, field, params } = Object(error);
  const ofField = `error.field.${field?.split(".")[0]}`;
  if (has(ofField)) return t(ofField);
  if (field) return t("error.field", { field });
  return t([`error.${code}.${reason}`, `error.${code}`].find(has) ?? "error.unknown", params);
}

/**
 * Formats a number with up to two decimals. Small whole numbers bypass `Intl`, whose first use on a page
 * takes tens of milliseconds.
 * @param {number} value
 */
export const numberText = (value) =>
  Number.isInteger(value) && value < 1000
    ? String(value)
    : value.toLocaleString(language, { maximumFractionDigits: 2 });

export const dateText = (/** @type {number} */ time) =>
  new Date(time).toLocaleDateString(language, { dateStyle: "medium" });

/** @param {string[]} items */
export function list(items) {
  return new Intl.ListFormat(language).format(items);
}

/** @param {(string | number)[]} items */
export function either(items) {
  return new Intl.ListFormat(language, { type: "disjunction" }).format(items.map(String));
}
