/**
 * Tells a player who is looking elsewhere that the decision is theirs: by the tab's title and icon.
 * @import { Scene } from "../state/scene.js"
 */

import { staticUrl } from "../../dom.js";
import { t } from "../../i18n.js";

/**
 * @param {Scene} scene
 * @param {string} headline
 */
export function showInTab({ mine }, headline) {
  const title = `${mine ? `${t("table.your_decision")} · ` : ""}${headline} · ${t("app.name")}`;
  const picture = staticUrl(mine ? "art/favicon-turn.svg" : "art/favicon.svg");
  const favicon = document.querySelector("#favicon");
  if (document.title !== title) document.title = title;
  if (favicon instanceof HTMLLinkElement && favicon.href !== picture) favicon.href = picture;
}
