/**
 * The dice check, in words.
 * @import { GameEvent, View } from "../types.js"
 * @import { DiceRecord, Finding, Secrets } from "./check.js"
 * @import { Chance } from "./recompute.js"
 */

import { el, icon } from "../dom.js";
import { t } from "../i18n.js";
import { rememberedFairness } from "../seats.js";
import { checkDice } from "./check.js";
import { rollCharts } from "./rolls.js";
import { markOf, shownOf } from "./shown.js";

const ICONS = { holds: "check", fails: "warning", unknown: "help" };

/** @param {string} action */
function chanceText(action) {
  const [verb, value] = action.split(":");
  return verb === "die" ? t("fairness.die", { value }) : t("fairness.card", { value });
}

/** @param {Finding} finding */
function findingLine({ state, what, params = {} }) {
  const { stated, computed } = params;
  const words = stated ? { stated: chanceText(`${stated}`), computed: chanceText(`${computed}`) } : {};
  const text = t(`fairness.finding.${what}`, { ...params, ...words });
  return el("li", { class: state, "data-finding": what }, icon(ICONS[state]), el("span", {}, text));
}

/** @param {Secrets} fairness */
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

/** @param {Chance[]} chances */
function workings(chances) {
  const heads = ["k", "HMAC", t("fairness.remainder"), t("fairness.outcome")];
  const rows = chances.map(({ digest, choices, place, computed }, k) => {
    const cells = [
      k,
      el("code", {}, `${digest.slice(0, 8)}…`),
      `${place} (mod ${choices})`,
      chanceText(computed),
    ];
    return el("tr", {}, ...cells.map((cell) => el("td", {}, cell)));
  });
  const head = el("tr", {}, ...heads.map((text) => el("th", { scope: "col" }, text)));
  return el("table", { class: "numeric" }, el("thead", {}, head), el("tbody", {}, ...rows));
}

/**
 * @param {string} gameId whose notes to use
 * @param {DiceRecord} record
 * @param {{view: View, events: GameEvent[]}[]} moments
 */
export function diceReport(gameId, record, moments) {
  const { players } = moments[0].view;
  const events = moments.flatMap((moment) => moment.events);
  const replayed = events.flatMap((event) => markOf(event) ?? []);
  const memory = { noted: rememberedFairness(gameId), shown: shownOf(gameId) };
  const { verdict, findings, chances } = checkDice(record, replayed, memory);
  const commitment = memory.noted?.commitment;
  const command = `gamble-chess verify ${t("fairness.file")}${commitment ? ` --commitment ${commitment}` : ""}`;
  return [
    el(
      "div",
      { class: "verdict", "data-verdict": verdict, role: "status" },
      icon(verdict === "failed" ? "warning" : "shield"),
      el("p", {}, el("b", {}, t(`fairness.verdict.${verdict}`)), t(`fairness.verdict.${verdict}.text`)),
    ),
    el("ul", { class: "findings" }, ...findings.map(findingLine)),
    rollCharts(events, players),
    el(
      "details",
      {},
      el("summary", {}, t("fairness.workings")),
      valueList(record.fairness),
      el("p", {}, t("fairness.offline"), " ", el("code", {}, command)),
      chances.length > 0 && workings(chances),
    ),
    el("p", { class: "muted" }, t("fairness.limit")),
  ].filter((part) => part !== undefined);
}
