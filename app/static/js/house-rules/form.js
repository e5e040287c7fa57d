/**
 * Drives house-rules-form.html. It knows no house rule: each control carries its option and its standard.
 * @import { CheckedSetup } from "../net/wire.js"
 */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { copyButton } from "../sharing/copy.js";
import { otherColor } from "../storage/seats.js";
import { el, pageUrl, required } from "../ui/dom.js";
import { houseRules, linkTo } from "./words.js";

/** @typedef {Record<string, any>} Options Holds only the options that differ from the standard. */

/** @param {HTMLFormElement} form */
const controlsOf = (form) =>
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...form.querySelectorAll("[data-option]")]);

/** @param {HTMLFormElement} form */
export function optionsOf(form) {
  /** @type {Options} */
  const options = {};
  for (const control of controlsOf(form)) {
    const { option = "", piece, standard } = control.dataset;
    const json = control instanceof HTMLInputElement ? String(control.checked) : control.value;
    if (json === standard) continue;
    options[option] = piece ? { ...options[option], [piece]: JSON.parse(json) } : JSON.parse(json);
  }
  return options;
}

/**
 * Sets the controls to `options`. A value that its control does not offer becomes the standard one.
 * @param {HTMLFormElement} form
 * @param {Options} options
 */
function choose(form, options) {
  for (const control of controlsOf(form)) {
    const { option = "", piece, standard = "" } = control.dataset;
    const json = JSON.stringify(piece ? options[option]?.[piece] : options[option]) ?? standard;
    if (control instanceof HTMLInputElement) control.checked = json === "true";
    else control.value = [...control.options].some(({ value }) => value === json) ? json : standard;
  }
}

/**
 * Spells options as a record does: `unlimited_supply,saving=4,prices=R4Q9`.
 * @param {Options} options
 */
export const optionsText = (options) =>
  Object.entries(options)
    .map(([name, value]) => {
      if (value === true) return name;
      return `${name}=${value instanceof Object ? Object.entries(value).flat().join("") : value}`;
    })
    .join();

/** @param {CheckedSetup["first_turn_win"]} win */
export function firstTurnWarning(win) {
  if (!win) return "";
  const sides = { winner: t(`color.${win.winner}`), loser: t(`color.${otherColor(win.winner)}`) };
  return win.at_once ? t("house.wins_at_once", sides) : t("house.wins_next", sides);
}

/**
 * Warns in the form's `#first-turn` whenever its house rules allow a win in the first turn.
 * @param {HTMLFormElement} form
 */
export function watchFirstTurn(form) {
  async function check() {
    const options = optionsText(optionsOf(form));
    // A failure only costs the warning. Sending the form reports that the server is away.
    const answer =
      options && (await request("POST", "api/positions/check", { body: { options } }).catch(Object));
    if (options !== optionsText(optionsOf(form))) return;
    const text = firstTurnWarning(answer.first_turn_win);
    required("#first-turn", HTMLElement, form).replaceChildren(
      text && el("p", { class: "notice warning" }, text),
    );
  }

  check();
  required(".house-rules", HTMLElement, form).addEventListener("change", check);
}

/**
 * Rewrites a link to the address at which others reach the server, as the host may be using localhost.
 * @param {string} link
 */
export const forOthers = (link) =>
  `${required(".house-rules", HTMLElement).dataset.site}/${link.slice(pageUrl("").length)}`;

/**
 * Sets up the form with the rules in the page's link, or else with `options`.
 * @param {HTMLFormElement} form
 * @param {Options} [options]
 */
export function mountHouseRules(form, options = {}) {
  const root = required(".house-rules", HTMLElement, form);
  const chosen = required(".chosen-rules", HTMLElement, form);
  const actions = required(".actions", HTMLElement, root);
  const read = required("a", HTMLAnchorElement, actions);
  const link = (/** @type {string} */ path) => linkTo(path, { rules: optionsText(optionsOf(form)) });

  function render() {
    const rules = houseRules(optionsOf(form));
    chosen.hidden = actions.hidden = rules.length === 0;
    required("ul", HTMLElement, chosen).replaceChildren(...rules.map(({ effect }) => el("li", {}, effect)));
    read.href = link("rules");
  }

  required("button", HTMLElement, chosen).addEventListener("click", () => {
    // The focus moves on, because this button is about to be hidden.
    required("summary", HTMLElement, root).focus({ preventScroll: true });
    choose(form, {});
    root.dispatchEvent(new Event("change", { bubbles: true }));
  });
  root.addEventListener("change", render);
  actions.prepend(copyButton(() => forOthers(link("")), { label: t("house.copy") }));
  choose(form, JSON.parse(root.dataset.linked ?? "null") ?? options);
  render();
}
