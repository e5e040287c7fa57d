/** Remembers the home page's house rules, and warns if they allow a win in the first turn. */

import {
  firstTurnWarning,
  mountHouseRules,
  optionsOf,
  optionsText,
  rememberRules,
} from "../house-rules/form.js";
import { request } from "../net/api.js";
import { el, required } from "../ui/dom.js";

/** @param {HTMLFormElement} form */
export function watchHouseRules(form) {
  const warning = required("#first-turn", HTMLElement, form);
  let checked = "";

  async function check() {
    const options = optionsText(optionsOf(form));
    if (options === checked) return;
    checked = options;
    // A failure only costs the warning. Starting a game reports that the server is away.
    const answer =
      options && (await request("POST", "api/positions/check", { body: { options } }).catch(Object));
    if (options !== checked) return;
    const text = firstTurnWarning(answer.first_turn_win);
    warning.replaceChildren(text && el("p", { class: "notice warning" }, text));
  }

  mountHouseRules(form);
  check();
  form.addEventListener("submit", () => rememberRules(form));
  required(".house-rules", HTMLElement, form).addEventListener("change", () => {
    rememberRules(form);
    // A reload must not bring back the link's rules.
    const url = new URL(location.href);
    url.searchParams.delete("rules");
    history.replaceState(history.state, "", url);
    check();
  });
}
