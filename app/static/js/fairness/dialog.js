/**
 * Opens the "Fair dice" dialog, which shows the commitment during a game and the dice check after it.
 * @import { Moment } from "../replay/moments.js"
 * @import { View } from "../types.js"
 * @import { DiceRecord } from "./check.js"
 */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { fetchMoments } from "../replay/moments.js";
import { openDialog } from "../ui/dialog.js";
import { el, loadStyles } from "../ui/dom.js";
import { rememberedFairness } from "./notes.js";
import { diceReport, valueList } from "./report.js";

/** @param {Element[]} content */
async function show(content) {
  await loadStyles("css/replay/fairness.css");
  const dialog = openDialog({ title: t("fairness.title"), className: "fairness", content });
  // A long report would otherwise open scrolled to its first control.
  dialog.tabIndex = -1;
  dialog.focus();
  dialog.scrollTo(0, 0);
}

/**
 * @param {string} gameId
 * @param {NonNullable<View["fairness"]>} fairness
 */
function promise(gameId, fairness) {
  const noted = rememberedFairness(gameId);
  const entropies = Object.entries(fairness.entropy ?? {});
  const changed =
    (noted?.commitment ?? fairness.commitment) !== fairness.commitment ||
    entropies.some(([color, value]) => (Object(noted?.entropy)[color] ?? value) !== value);
  return [
    ...(changed ? [el("p", { class: "notice danger" }, t("fairness.changed"))] : []),
    el("p", {}, t("fairness.promise")),
    valueList(fairness),
    el("p", {}, t("fairness.afterwards")),
    el("p", { class: "muted" }, t("fairness.limit")),
  ];
}

/**
 * @param {DiceRecord} record
 * @param {Moment[]} moments
 */
export const openDiceReport = (record, moments) => show(diceReport(record, moments));

/** @param {{gameId: string, view: View}} game */
export async function openFairnessDialog({ gameId, view }) {
  if (view.status !== "over") return show(promise(gameId, view.fairness ?? { commitment: "" }));
  const [record, moments] = await Promise.all([
    request("GET", `api/games/${gameId}/record`),
    fetchMoments(gameId),
  ]);
  return show(diceReport(record, moments));
}
