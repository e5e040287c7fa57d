/** Builds and finds elements. Text only ever becomes text nodes, so what users type cannot become markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child !== false && child != null) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * Builds an HTML element. A function under `onclick` or a similar name becomes a listener.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Finds an element that the page's template must contain, and throws if it is missing.
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} type
 * @param {ParentNode} [root]
 */
export function required(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`No ${type.name} matches ${selector}`);
  return found;
}

export const byId = (/** @type {string} */ id) => required(`#${id}`, HTMLElement);

/** Copies the content of a `template` element, which the server has filled. */
export function copyOf(/** @type {string} */ id) {
  return document.importNode(required(`#${id}`, HTMLTemplateElement).content, true);
}

/** @param {string} path It starts below `app/static`. */
export function staticUrl(path) {
  return new URL(`../${path}`, import.meta.url).href;
}

/** @param {string} path It starts below the site's root, without a leading slash. */
export function pageUrl(path) {
  return `${location.origin}${document.documentElement.dataset.root}/${path}`;
}

/** @param {string} name It names a symbol of `art/icons.svg`. */
export function icon(name) {
  const use = svg("use", { href: staticUrl(`art/icons.svg#${name}`) });
  return svg("svg", { class: "icon", "aria-hidden": "true" }, use);
}

/**
 * Loads a style sheet. Resolves even if that fails, because an unstyled page is better than a stuck one.
 * @param {string} path It starts below `app/static`.
 * @returns {Promise<unknown>}
 */
export function loadStyles(path) {
  const href = staticUrl(path);
  const inPage = document.querySelector(`link[data-files~="${path}"]`);
  if (inPage || [...document.styleSheets].some((sheet) => sheet.href === href)) return Promise.resolve();
  return new Promise((settle) => {
    document.head.append(el("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
}
