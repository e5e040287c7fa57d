/**
 * Shows a player's error per turn over their latest games, and their commonest kind of mistake.
 * @import { Progress } from "../net/wire.js"
 */

import { dateText, t } from "../i18n.js";
import { request } from "../net/api.js";
import { finePoints } from "../review/words.js";
import { STEPS } from "../table/state/scene.js";
import { byId, el, icon, pageUrl, required } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";

const POLL_MS = 2000;
/** The chart reaches at least this error, so that small ones look small. */
const LEAST_SCALE = 0.04;

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {Progress["games"]} games */
function chart(games) {
  const totals = games.map(({ error_by_step }) => sum(Object.values(error_by_step)));
  const scale = Math.max(LEAST_SCALE, ...totals);
  const bars = games.map(({ id, ended_at, error_by_step }, index) => {
    const label = t("me.progress.game", { date: dateText(ended_at), points: finePoints(totals[index]) });
    const parts = STEPS.map((step) => {
      const part = el("i", { class: step });
      part.style.height = `${(100 * error_by_step[step]) / scale}%`;
      return part;
    });
    return el(
      "a",
      { href: pageUrl(`g/${id}#review`), "data-key": id, "aria-label": label, title: label },
      ...parts,
    );
  });
  const top = el("small", { class: "muted numeric", "aria-hidden": "true" }, finePoints(scale));
  return el("div", { class: "error-chart" }, top, ...bars.reverse());
}

/** @param {Progress} progress */
function parts({ games, waiting, commonest }) {
  const pending = waiting > 0 && el("p", { class: "muted" }, t("me.progress.waiting", { count: waiting }));
  if (games.length === 0) return [pending];
  const means = STEPS.map(
    (step) => sum(games.map(({ error_by_step }) => error_by_step[step])) / games.length,
  );
  const legend = STEPS.map((step, index) =>
    el(
      "li",
      {},
      el("i", { class: step }),
      `${t(`me.progress.${step}`)} `,
      el("b", { class: "numeric" }, finePoints(means[index])),
    ),
  );
  return [
    el("p", {}, t("me.progress.error", { count: games.length, points: finePoints(sum(means)) })),
    chart(games),
    el("ul", { class: "error-legend" }, ...legend),
    pending,
    commonest &&
      el(
        "p",
        {},
        t("me.progress.commonest", { ...commonest, kind: t(`me.progress.kind.${commonest.kind}`) }),
      ),
    commonest &&
      el(
        "a",
        { class: "button", href: pageUrl(`puzzles/next?kind=${commonest.kind}`), "data-key": "train" },
        icon("hint"),
        t("me.progress.train"),
      ),
  ];
}

export async function showProgress() {
  /** @type {Progress} */
  const progress = await request("GET", "api/me/progress");
  const section = byId("progress");
  section.hidden = progress.games.length + progress.waiting === 0;
  redraw(required("div", HTMLElement, section), progress, () => parts(progress));
  if (progress.waiting > 0) setTimeout(() => showProgress().catch(() => {}), POLL_MS);
}
