/** What a game is played with, as both sides see it before it starts. */

import { el, icon, staticUrl, svg } from "../dom.js";
import { houseRules } from "../house-rules/words.js";
import { t } from "../i18n.js";
import { clockText } from "../naming.js";

/** @param {import("../seats.js").Color} color */
export function king(color) {
  const use = svg("use", { href: staticUrl(`art/pieces.svg#${color[0]}K`) });
  return svg("svg", { class: "piece", "aria-hidden": "true" }, use);
}

/**
 * @param {import("../types.js").View} view
 * @param {import("../seats.js").Color} color the reader's
 */
export function terms(view, color) {
  const rules = houseRules(view.options).map(({ name, effect }) =>
    el("dd", {}, name, el("small", {}, effect)),
  );
  const none = [el("dd", {}, t("invitation.no_house_rules"))];
  return el(
    "dl",
    { class: "terms" },
    el("div", {}, el("dt", {}, king(color), t("invitation.you_play")), el("dd", {}, t(`color.${color}`))),
    el(
      "div",
      {},
      el("dt", {}, icon("clock"), t("invitation.clock")),
      el("dd", {}, clockText(view.time_control)),
    ),
    el("div", {}, el("dt", {}, icon("book"), t("invitation.house_rules")), ...(rules.length ? rules : none)),
  );
}
