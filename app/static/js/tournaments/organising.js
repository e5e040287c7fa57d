/**
 * Provides the organiser's buttons and dialogs.
 * @import { LobbyView, PairingView } from "../net/wire.js"
 * @import { Scene } from "./tournament-page.js"
 */

import { t } from "../i18n.js";
import { randomId, request } from "../net/api.js";
import { confirmDialog, openDialog, toastError } from "../ui/dialog.js";
import { el, icon, required } from "../ui/dom.js";
import { scoreText } from "./words.js";

/** @type {number[]} */
const LEVELS = JSON.parse(required("#organising", HTMLElement).dataset.levels ?? "[]");
let busy = false;

/**
 * Runs `work` unless other work is still running, so that a double tap acts once.
 * @param {() => unknown} work
 */
export async function act(work) {
  if (busy) return;
  busy = true;
  try {
    await work();
  } catch (error) {
    toastError(error);
  } finally {
    busy = false;
  }
}

/**
 * @param {string} key
 * @param {() => unknown} work
 * @param {{look?: string, picture?: string}} [options]
 */
export const actionButton = (key, work, { look = "", picture } = {}) =>
  el(
    "button",
    { type: "button", class: `button ${look}`, "data-key": key, onclick: () => act(work) },
    picture && icon(picture),
    t(`tournament.do.${key}`),
  );

/**
 * Opens a dialog with one button for each choice. Resolves to undefined if it is dismissed.
 * @template T
 * @param {string} title
 * @param {import("../ui/dom.js").Child[]} content
 * @param {[string, T][]} choices
 * @returns {Promise<T | undefined>}
 */
const choose = (title, content, choices) =>
  new Promise((resolve) => {
    const buttons = choices.map(([label], index) =>
      el("button", { type: "button", class: "button", onclick: () => dialog.close(String(index)) }, label),
    );
    const dialog = openDialog({
      title,
      content: [...content, el("div", { class: "choices" }, ...buttons)],
      onClose: () => resolve(choices[Number.parseInt(dialog.returnValue, 10)]?.[1]),
    });
  });

/** @param {Scene} scene */
async function askToFillSeat({ view, post }) {
  /** @type {Pick<LobbyView, "bots">} */
  const { bots } = await request("GET", "api/lobby").catch(() => ({ bots: [] }));
  const free = bots.filter(({ id }) => !view.players.some((each) => each.id === id && !each.withdrawn));
  /** @type {[string, object][]} */
  const levels = LEVELS.map((level) => [
    t("app.computer", { level }),
    { computer: level, token: randomId() },
  ]);
  /** @type {[string, object][]} */
  const online = free.map(({ id, name }) => [`${name} (${t("tournament.bot")})`, { bot: id }]);
  const body = await choose(t("tournament.do.add"), [], [...levels, ...online]);
  if (body) await post("add", body);
}

/**
 * @param {Scene} scene
 * @param {string} player
 */
export async function askToRemove({ names, post }, player) {
  const title = t("tournament.remove", { name: names.get(player) });
  if (await confirmDialog({ title, text: t("tournament.remove.text"), confirm: title, danger: true }))
    await post("remove", { player });
}

/**
 * @param {Scene} scene
 * @param {number} round
 * @param {number} board
 */
export async function askToCorrect({ view, names, post }, round, board) {
  const pairing = view.rounds[round].pairings[board];
  const [white, black] = [names.get(pairing.white), names.get(pairing.black)];
  const text = el("p", {}, `${white} ${scoreText(pairing)} ${black}. ${t("tournament.correct.text")}`);
  const winner = await choose(
    t("tournament.correct.title"),
    [text],
    [
      [t("result.wins", { name: white }), "white"],
      [t("result.draw"), "draw"],
      [t("result.wins", { name: black }), "black"],
      [t("tournament.correct.none"), "none"],
    ],
  );
  if (winner) await post("correct", { round: round + 1, board: board + 1, winner });
}

/**
 * @param {Scene} scene
 * @param {PairingView} pairing
 */
export async function askToAddTime({ view, names, post }, pairing) {
  const { days } = view.time_control;
  const amounts = (days ? [1, 3, 7] : [1, 2, 5, 10]).map((count) =>
    el(
      "option",
      { value: count * (days ? 86_400 : 60) },
      days ? t("tournament.days", { count }) : t("tournament.minutes", { count }),
    ),
  );
  const amount = el("select", {}, ...amounts);
  const who = await choose(
    t("tournament.add_time"),
    [el("label", { class: "field" }, t("tournament.add_time.amount"), amount)],
    /** @type {[string, object][]} */ ([
      [t("tournament.add_time.both"), {}],
      [t("tournament.add_time.only", { name: names.get(pairing.white) }), { color: "white" }],
      [t("tournament.add_time.only", { name: names.get(pairing.black) }), { color: "black" }],
    ]),
  );
  if (who) await post("time", { id: randomId(), game: pairing.game, seconds: Number(amount.value), ...who });
}

/** @param {Scene} scene */
export function organiserButtons(scene) {
  const { view, post } = scene;
  if (view.status === "over") return [];
  async function end() {
    const question = { title: t("tournament.end.title"), text: t("tournament.end.text") };
    if (await confirmDialog({ ...question, confirm: t("tournament.do.end"), danger: true }))
      await post("end");
  }
  async function start() {
    const text = t(`tournament.start.${view.system}`, { count: view.player_count });
    const question = { title: t("tournament.start.title"), text, confirm: t("tournament.do.start") };
    if (view.player_count < 2 || (await confirmDialog(question))) await post("start");
  }
  return [
    (view.status === "waiting" || view.gathering) &&
      actionButton(view.starts_at ? "start_now" : "start", start, {
        look: view.starts_at ? "" : "primary",
        picture: "play",
      }),
    view.status === "playing" &&
      !view.gathering &&
      (view.paused
        ? actionButton("resume", () => post("resume"), { look: "primary", picture: "play" })
        : actionButton("pause", () => post("pause"), { picture: "pause" })),
    view.can_join && actionButton("add", () => askToFillSeat(scene), { picture: "computer" }),
    actionButton("end", end, { picture: "flag" }),
  ];
}
