/**
 * Shows how far an opened record can be trusted, in a bar above its replay and a dialog with the details.
 * @import { Moment } from "../replay/moments.js"
 * @import { Replay } from "./upload.js"
 */

import { checkRecord, ICONS } from "../fairness/report.js";
import { t } from "../i18n.js";
import { openDialog } from "../ui/dialog.js";
import { el, icon, pageUrl } from "../ui/dom.js";
import { faultText } from "./upload.js";

/** @typedef {{state: keyof typeof ICONS, title: string, text: string, brief?: string}} Finding */

const WORST_FIRST = ["fails", "unknown", "holds"];
const TONES = { fails: "danger", unknown: "warning", holds: "primary" };

/**
 * @param {Finding["state"]} state
 * @param {string} what
 * @param {Record<string, unknown>} [params]
 * @returns {Finding}
 */
const finding = (state, what, params) => ({
  state,
  title: t(`record.finding.${what}`, params),
  text: t(`record.finding.${what}.text`, params),
});

/** @param {Replay} replay */
function comparison({ stored, differences = [] }) {
  if (!stored) return finding("unknown", "not_compared");
  if (differences.length === 0) return finding("holds", "same");
  if (stored === "same") return finding("unknown", differences.includes("note") ? "erased" : "renamed");
  // Swapped sides already imply that the players differ, so only the sides are named.
  const named = differences.filter((part) => part !== "players" || !differences.includes("sides"));
  const parts = named.map((part) => t(`record.part.${part}`)).join(", ");
  return { ...finding("fails", "differs", { parts }), brief: t("record.finding.differs.brief", { parts }) };
}

/**
 * @param {Replay} replay
 * @param {Moment[]} moments
 */
function dice(replay, moments) {
  if (!replay.fairness.seed) return finding("unknown", "no_seed");
  const { verdict, findings } = checkRecord(replay, moments);
  if (verdict === "failed") return finding("fails", "dice_failed");
  return findings.some(({ what }) => what === "commitment_missing")
    ? finding("unknown", "no_commitment")
    : finding("holds", "dice_hold");
}

/**
 * @param {NonNullable<Replay["fault"]>} fault
 * @returns {Finding}
 */
function flaw(fault) {
  const { where, why } = faultText(fault);
  const what = fault.reason === "wrong_chance" ? "forged" : "fault";
  const text = where ? `${where}: ${why}` : why;
  return { state: "fails", title: t(`record.finding.${what}`, { turn: fault.turn }), text };
}

/**
 * @param {Finding[]} findings
 * @param {string | undefined} storedId
 */
function openDetails(findings, storedId) {
  const items = findings.map(({ state, title, text }) =>
    el("li", { class: state }, icon(ICONS[state]), el("span", {}, el("b", {}, title), text)),
  );
  const link = { class: "button", href: pageUrl(`g/${storedId}`) };
  openDialog({
    title: t("record.findings"),
    className: "fairness record-findings",
    content: [el("ul", { class: "findings" }, ...items)],
    actions: storedId ? [el("a", link, t("record.open_stored"))] : [],
  });
}

/**
 * @param {Replay} replay
 * @param {Moment[]} moments
 */
export function findingsBar(replay, moments) {
  const findings = [...(replay.fault ? [flaw(replay.fault)] : []), comparison(replay), dice(replay, moments)];
  findings.sort((one, other) => WORST_FIRST.indexOf(one.state) - WORST_FIRST.indexOf(other.state));
  const [worst, ...others] = findings;
  const more = worst.brief ?? others.map(({ title }) => title).join(" · ");
  return el(
    "button",
    {
      type: "button",
      class: `notice ${TONES[worst.state]}`,
      "data-state": worst.state,
      "aria-haspopup": "dialog",
      onclick: () => openDetails(findings, replay.stored && moments[0].view.id),
    },
    icon(ICONS[worst.state]),
    el("span", {}, el("b", {}, worst.title), el("small", {}, more)),
    icon("info"),
  );
}
