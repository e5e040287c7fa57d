/**
 * Builds the standings and their cross table, by opponent in a round robin, by round in a Swiss.
 * @import { PairingView, StandingView } from "../net/wire.js"
 * @import { Scene } from "./tournament-page.js"
 */

import { t } from "../i18n.js";
import { ratingText } from "../ratings/rating.js";
import { el, icon, pageUrl } from "../ui/dom.js";
import { act, askToRemove } from "./organising.js";
import { nameTag, pointsText, reasonText, tieBreakText } from "./words.js";

/** @typedef {{round: number, color: "white" | "black", opponent: string, pairing: PairingView}} Meeting */

/** @param {Scene} scene */
function meetingsByPlayer({ view }) {
  /** @type {Map<string, Meeting[]>} */
  const all = new Map(view.players.map(({ id }) => [id, []]));
  view.rounds.forEach(({ pairings }, round) => {
    for (const pairing of pairings) {
      all.get(pairing.white)?.push({ round, color: "white", opponent: pairing.black, pairing });
      all.get(pairing.black)?.push({ round, color: "black", opponent: pairing.white, pairing });
    }
  });
  return all;
}

/**
 * @param {Scene} scene
 * @param {Meeting} meeting
 * @param {number} [opponentRow]
 */
function mark({ names }, { color, opponent, pairing }, opponentRow) {
  const { game, deleted, points, original, result } = pairing;
  const own = points?.[color];
  const score = own === undefined ? "…" : `${pointsText(own)}${original ? "*" : ""}`;
  const against = t(`tournament.against.${color}`, { name: names.get(opponent) });
  const title = result ? `${against}: ${score} (${reasonText(result)})` : against;
  const look = { class: "mark", "data-points": own, title };
  const content = [
    el("b", {}, score),
    opponentRow && el("small", { class: color, "aria-hidden": "true" }, opponentRow),
    el("span", { class: "visually-hidden" }, against),
  ];
  if (!game || deleted) return el("span", look, ...content);
  return el("a", { ...look, href: pageUrl(`g/${game}`), "data-key": `${game}-${color}` }, ...content);
}

/**
 * @param {Scene} scene
 * @param {StandingView} standing
 */
function playerCell(scene, { player: id }) {
  const { view, names, organises } = scene;
  const { withdrawn, bot, rating } = view.players.find((each) => each.id === id) ?? {};
  const label = t("tournament.remove", { name: names.get(id) });
  const remove = { type: "button", class: "tools button quiet icon-only", "aria-label": label, title: label };
  const onclick = () => act(() => askToRemove(scene, id));
  return el(
    "th",
    { scope: "row" },
    el(
      "span",
      { class: "entrant" },
      nameTag(names.get(id)),
      view.rated && rating && el("small", { class: "muted" }, ratingText(rating)),
      bot && el("span", { class: "badge" }, t("tournament.bot")),
      withdrawn && el("span", { class: "badge warning" }, t(`tournament.withdrawn.${withdrawn}`)),
      organises &&
        view.status !== "over" &&
        withdrawn !== "removed" &&
        el("button", { ...remove, onclick, "data-key": `remove-${id}` }, icon("close")),
    ),
  );
}

/** @param {Scene} scene */
export function crossTable(scene) {
  const { standings, rounds, system, status } = scene.view;
  const [swiss, started] = [system === "swiss", status !== "waiting"];
  const meetings = meetingsByPlayer(scene);
  const rows = new Map(standings.map(({ player }, index) => [player, index + 1]));

  /** @param {string} player */
  function crossCells(player) {
    const own = meetings.get(player) ?? [];
    if (!swiss)
      return standings.map(({ player: other }) => {
        const marks = own.filter(({ opponent }) => opponent === other).map((each) => mark(scene, each));
        return el("td", { class: other === player ? "cross self" : "cross" }, ...marks);
      });
    return rounds.map(({ bye }, index) => {
      const met = own.find(({ round }) => round === index);
      const free =
        bye === player && el("span", { class: "mark", title: t("tournament.bye") }, el("b", {}, 1));
      return el("td", { class: "cross" }, met ? mark(scene, met, rows.get(met.opponent)) : free || "–");
    });
  }

  const tieBreaks = /** @type {const} */ (["buchholz", "sonneborn_berger"]).slice(swiss ? 0 : 1);
  const head = [
    el("th", { scope: "col", "aria-label": t("tournament.rank") }, "#"),
    el("th", { scope: "col", class: "who" }, t("tournament.player")),
  ];
  const scoreHead = [
    el("th", { scope: "col" }, t("tournament.points")),
    ...tieBreaks.map((name) =>
      el(
        "th",
        { scope: "col" },
        el("abbr", { title: t(`tournament.tie_break.${name}`) }, t(`tournament.short.${name}`)),
      ),
    ),
    ...(swiss ? rounds : standings).map((_, index) =>
      el(
        "th",
        { scope: "col", class: "cross" },
        swiss ? t("tournament.short.round", { number: index + 1 }) : index + 1,
      ),
    ),
  ];
  /** @param {StandingView} standing */
  const scores = (standing) => [
    el("td", { class: "points" }, pointsText(standing.points)),
    ...tieBreaks.map((name) => el("td", { class: "muted" }, tieBreakText(standing[name] ?? 0))),
    ...crossCells(standing.player),
  ];
  /** Shows a shared rank as a range, such as 2–3. If more than three share it, the row's number follows. */
  const rankText = (/** @type {number} */ rank, /** @type {number} */ row) => {
    const level = standings.filter((each) => each.rank === rank).length;
    const shared = `${rank}–${rank + level - 1}`;
    if (level > 3) return [shared, " ", el("small", { class: "muted" }, `(${row})`)];
    return [level > 1 ? shared : rank];
  };
  const scored = standings.some(({ points }) => points > 0);
  const body = standings.map((standing, index) =>
    el(
      "tr",
      { class: standing.player === scene.me && "me" },
      el("td", { class: "rank" }, ...(scored ? rankText(standing.rank, index + 1) : [index + 1])),
      playerCell(scene, standing),
      ...(started ? scores(standing) : []),
    ),
  );
  return [el("thead", {}, el("tr", {}, ...head, ...(started ? scoreHead : []))), el("tbody", {}, ...body)];
}
