/**
 * Uses the tab's title and icon to tell a player who is looking elsewhere that the decision is theirs.
 * @import { Scene } from "../state/scene.js"
 */

import { t } from "../../i18n.js";
import { showInTab } from "../../ui/tab.js";

/**
 * @param {Scene} scene
 * @param {string} headline
 */
export function showDecisionInTab({ mine }, headline) {
  const title = `${mine ? `${t("table.your_decision")} · ` : ""}${headline} · ${t("app.name")}`;
  showInTab({ title, waits: mine });
}
