/**
 * Puts the result of the dice check into words.
 * @import { Moment } from "../replay/moments.js"
 * @import { DiceRecord, Finding } from "./check.js"
 * @import { Chance } from "./recompute.js"
 */

import { t } from "../i18n.js";
import { el, icon } from "../ui/dom.js";
import { checkDice } from "./check.js";
import { showFairness, valueList } from "./dialog.js";
import { rememberedFairness } from "./notes.js";
import { rollCharts } from "./rolls.js";
import { markOf, shownOf } from "./shown.js";

export const ICONS = { holds: "check", fails: "warning", unknown: "help" };

/** @param {string} action */
export function chanceText(action) {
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
 * Checks a record's dice against its seed and against this browser's notes on the same game.
 * @param {DiceRecord} record
 * @param {Moment[]} moments
 */
export function checkRecord(record, moments) {
  const { id, start: position } = moments[0].view;
  const replayed = moments.flatMap(({ events }) => events.flatMap((event) => markOf(event) ?? []));
  return checkDice({ ...record, position }, replayed, { noted: rememberedFairness(id), shown: shownOf(id) });
}

/**
 * @param {DiceRecord} record
 * @param {Moment[]} moments
 */
function diceReport(record, moments) {
  const { id, players } = moments[0].view;
  const events = moments.flatMap((moment) => moment.events);
  const { verdict, findings, chances } = checkRecord(record, moments);
  const commitment = rememberedFairness(id)?.commitment;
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

/**
 * @param {Parameters<typeof diceReport>[0]} record
 * @param {Parameters<typeof diceReport>[1]} moments
 */
export const openDiceReport = (record, moments) => showFairness(diceReport(record, moments));
