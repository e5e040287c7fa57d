/**
 * Runs a tournament's live page, for its players, its organiser and a projector.
 * @import { Boards, BoardView, TournamentView } from "../net/wire.js"
 */

import { list, t } from "../i18n.js";
import { request } from "../net/api.js";
import { follow } from "../net/live.js";
import { goWhenPaired } from "../player/call.js";
import { currentPlayer, ensurePlayer, fillName } from "../player/me.js";
import { copyButton, linkField } from "../sharing/copy.js";
import { pushControl } from "../sharing/push.js";
import { qrCode } from "../sharing/qr.js";
import { confirmDialog } from "../ui/dialog.js";
import { byId, el, icon, pageUrl, required } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { countdown, syncTime } from "../watching/timers.js";
import { createBoards } from "./boards.js";
import { crossTable } from "./cross-table.js";
import { act, actionButton, organiserButtons } from "./organising.js";
import { showPast } from "./past.js";
import { roundList } from "./rounds.js";
import { namesOf, progressText, startText, termsText } from "./words.js";

/**
 * @typedef {object} Scene
 * @property {TournamentView} view
 * @property {Map<string, string>} names
 * @property {string | undefined} me This is the visitor's player id.
 * @property {boolean} organises
 * @property {(what: string, body?: object) => Promise<void>} post
 */

const PAGE_MS = 10_000;

const joinForm = required("#join", HTMLFormElement);
const nameField = required("input", HTMLInputElement, joinForm);
const roundChoice = required("#round-choice", HTMLSelectElement);
const scroller = required(".scroller", HTMLElement);
const showBoards = createBoards(byId("boards"));

/** @type {TournamentView} */
let view = JSON.parse(byId("view").textContent ?? "");
/** @type {BoardView[]} */
let boards = [];
/** @type {string | undefined} */
let me;
/** @type {number | undefined} While it is undefined, the latest round is shown. */
let chosenRound;
const path = `api/tournaments/${view.id}`;
const onProjector = () => location.hash === "#projector";

/** @param {TournamentView | undefined} told It is undefined if the tournament has been deleted. */
function update(told) {
  if (!told) return location.reload();
  syncTime(told);
  // Any open question is obsolete once the tournament ends.
  if (told.status === "over" && view.status !== "over")
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (told.version >= view.version) view = told;
  render();
}

/** @type {Scene["post"]} */
async function post(what, body) {
  await request("POST", `${path}/${what}`, { body });
  update(await request("GET", path));
}

/** @param {Scene} scene */
function statusLine({ names }) {
  const { status, standings, ended_early, paused, next_round_at, round, rounds } = view;
  if (status === "over") {
    const winners = standings.filter(({ rank, points }) => rank === 1 && points > 0);
    const called = list(winners.map(({ player }) => `\u2068${names.get(player)}\u2069`));
    const outcome = winners.length
      ? t("tournament.won", { names: called, count: winners.length })
      : progressText(view);
    return [outcome, ended_early && el("small", {}, t(`tournament.ended.${ended_early}`))];
  }
  if (view.gathering) return [t("tournament.gathering")];
  if (status === "waiting" && view.starts_at) {
    if (view.starts_at <= view.time) return [t("tournament.needs_two")];
    return [t("tournament.starts_in"), " ", countdown(view.starts_at - view.time + view.play_time)];
  }
  if (next_round_at)
    return [t("tournament.next_round", { number: round + 1 }), " ", countdown(next_round_at)];
  const count = view.possible_rounds;
  if (!paused) return [progressText(view), count && el("small", {}, t("tournament.too_few", { count }))];
  const runs = rounds.at(-1)?.pairings.some(({ result }) => !result);
  return runs
    ? [progressText(view), el("small", {}, t("tournament.pauses_after"))]
    : [t("tournament.paused")];
}

async function withdraw() {
  const question = {
    title: t("tournament.withdraw.title"),
    text: t("tournament.withdraw.text"),
    danger: true,
  };
  const sure =
    view.status === "waiting" || (await confirmDialog({ ...question, confirm: t("tournament.do.withdraw") }));
  if (sure) await post("withdraw");
}

/** Shows an entrant their own state in the tournament, with the buttons that change it. */
function ownPart() {
  const entrant = view.players.find(({ id }) => id === me);
  if (view.status === "over") {
    const href = pageUrl(`tournaments?again=${view.id}#new`);
    return [
      el("a", { class: "button", href, "data-key": "again" }, icon("rematch"), t("tournament.do.again")),
    ];
  }
  if (!entrant) return [];
  const { withdrawn } = entrant;
  if (withdrawn === "late")
    return [el("p", {}, t("tournament.you.late")), actionButton("withdraw", withdraw)];
  if (withdrawn) {
    const back = withdrawn !== "removed" && actionButton("rejoin", () => post("join"), { look: "primary" });
    return [el("p", {}, t(`tournament.you.${withdrawn}`)), back];
  }
  const round = view.rounds.at(-1);
  const own = round?.pairings.find(
    ({ white, black, result }) => !result && [white, black].includes(entrant.id),
  );
  const awaitsDate = view.status === "waiting" && view.starts_at;
  const days = view.time_control.days ? "called" : awaitsDate ? "dated" : "taken";
  const sentence =
    round?.bye === me && !view.next_round_at ? t("tournament.you.bye") : t(`tournament.you.${days}`);
  return [
    own
      ? el(
          "a",
          { class: "button primary", href: pageUrl(`g/${own.game}`), "data-key": "play" },
          t("tournament.do.play"),
        )
      : el("p", {}, sentence),
    actionButton("withdraw", withdraw),
  ];
}

function render() {
  const names = namesOf(view.players);
  /** @type {Scene} */
  const scene = { view, names, me, organises: me !== undefined && view.organiser?.id === me, post };
  const state = [view.version, view.players, me];
  const entrant = view.players.find(({ id }) => id === me);
  const plays = Boolean(entrant && (entrant.withdrawn ?? "late") === "late") && view.status !== "over";
  document.body.classList.toggle("projector", onProjector());
  document.body.dataset.status = view.status;
  // The date means nothing once the organiser has started or ended the tournament ahead of it.
  if (view.starts_at) byId("date").hidden = (view.started_at ?? view.ended_at ?? Infinity) < view.starts_at;

  redraw(byId("terms"), state, () => [termsText(view)]);
  const { status, paused, next_round_at, round, round_count } = view;
  const moment = [
    status,
    view.gathering,
    status === "waiting" && view.starts_at && [view.starts_at <= view.time, view.time - view.play_time],
    paused && view.version,
    next_round_at,
    round,
    round_count,
    view.possible_rounds,
    status === "over" && state,
  ];
  redraw(byId("status"), moment, () => statusLine(scene));
  redraw(byId("own"), state, ownPart);
  redraw(byId("organising"), state, () => (scene.organises ? organiserButtons(scene) : []));
  redraw(byId("notify"), plays, () => [plays && pushControl()]);
  joinForm.hidden = !view.can_join || Boolean(entrant);
  byId("table").style.setProperty("--rows", String(view.players.length));
  byId("nobody").hidden = view.players.length > 0;
  redraw(byId("table"), state, () => (view.players.length ? crossTable(scene) : []));
  byId("corrections").hidden = !view.rounds.some(({ pairings }) => pairings.some(({ original }) => original));
  showBoards(scene, boards);
  showPast(view.past ?? []);

  const shown = chosenRound ?? round - 1;
  byId("rounds").hidden = round === 0;
  redraw(roundChoice, [round, shown], () =>
    view.rounds.map((_, index) =>
      el("option", { selected: index === shown }, t("tournament.round", { number: index + 1 })),
    ),
  );
  redraw(byId("pairings"), [state, shown], () => roundList(scene, shown));

  // With a clock of days the player chooses when to begin, and a projector must stay where it is.
  goWhenPaired(plays && !view.time_control.days && !onProjector() ? `t/${view.id}` : undefined);
}

joinForm.addEventListener("submit", (event) => {
  event.preventDefault();
  act(async () => {
    me = (await ensurePlayer(nameField.value)).id;
    await post("join");
  });
});
roundChoice.addEventListener("change", () => {
  chosenRound = roundChoice.selectedIndex < view.round - 1 ? roundChoice.selectedIndex : undefined;
  render();
});
addEventListener("hashchange", render);
// Nobody scrolls a projector, so a long table turns its own pages.
setInterval(() => {
  if (!onProjector()) return;
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  scroller.scrollTo({
    top: scrollTop + clientHeight < scrollHeight - 1 ? scrollTop + 0.9 * clientHeight : 0,
  });
}, PAGE_MS);

if (view.starts_at) {
  const time = required("#date time", HTMLTimeElement);
  time.dateTime = new Date(view.starts_at).toISOString();
  time.textContent = startText(view.starts_at);
}
// If too few have joined, nothing changes when the date comes, so the page must notice that by itself.
const untilDate = (view.starts_at ?? 0) - view.time;
if (untilDate > 0 && untilDate < 2 ** 31)
  setTimeout(() => request("GET", path).then(update, () => {}), untilDate + 1000);
const url = byId("invite").dataset.url ?? "";
byId("qr").append(qrCode(url, t("tournament.qr")));
byId("link").append(
  linkField(t("tournament.link"), url),
  copyButton(() => url),
);
required("button", HTMLButtonElement, joinForm).disabled = false;
fillName(nameField);
me = (await currentPlayer().catch(() => undefined))?.id;
update(view);
follow(`tournament:${view.id}`, update);
follow(`boards:${view.id}`, (/** @type {Boards | undefined} */ told) => {
  if (!told) return;
  syncTime(told);
  boards = told.boards;
  render();
});
