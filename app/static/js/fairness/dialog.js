/**
 * Opens the "Fair dice" dialog, which shows the commitment during a game and the dice check after it.
 * @import { View } from "../types.js"
 */

import { t } from "../i18n.js";
import { openDialog } from "../ui/dialog.js";
import { el, loadStyles } from "../ui/dom.js";
import { rememberedFairness } from "./notes.js";

/** @param {import("./check.js").Secrets} fairness */
export function valueList({ commitment, seed, entropy = {} }) {
  const rows = [
    [t("fairness.commitment"), commitment],
    [t("fairness.entropy", { color: t("color.white") }), entropy.white],
    [t("fairness.entropy", { color: t("color.black") }), entropy.black],
    [t("fairness.seed"), seed],
  ].filter(([, value]) => value !== undefined);
  const entries = rows.flatMap(([name, value]) => [
    el("dt", {}, name),
    el("dd", {}, el("code", {}, value || "–")),
  ]);
  return el("dl", { class: "values" }, ...entries);
}

/** @param {Element[]} content */
export async function showFairness(content) {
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

/** @param {View} view It is that of a running game. */
export const openPromise = ({ id, fairness = { commitment: "" } }) => showFairness(promise(id, fairness));
