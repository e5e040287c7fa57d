/**
 * Takes the seat in a tournament's game, waits for the deal, and afterwards leads on to the next game.
 * @import { View } from "../types.js"
 */

import { rememberFairness } from "../fairness/notes.js";
import { list, t } from "../i18n.js";
import { playerName, resultWords } from "../naming.js";
import { randomId, request } from "../net/api.js";
import { goWhenPaired } from "../player/call.js";
import { load, remove, store } from "../storage/storage.js";
import { toastError } from "../ui/dialog.js";
import { el, pageUrl } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";
import { countdown, syncTime } from "../watching/timers.js";

/** @typedef {ReturnType<typeof import("../net/socket-source.js").createSocketSource>} SocketSource */

const RETRY_MS = 2000;
const RESULT_MS = 3000;
const COLORS = /** @type {const} */ (["white", "black"]);

/**
 * Takes the player's reserved seat. The entropy is made only once the commitment is noted.
 * @param {SocketSource} source
 */
async function takeSeat(source) {
  const { id, you, players, fairness, status } = source.view();
  if (!you || !players[you]?.reserved || status !== "waiting") return;
  rememberFairness(id, { commitment: fairness?.commitment });
  const key = `entropy:${id}`;
  const entropy = load(key) ?? randomId();
  store(key, entropy);
  try {
    const answer = await request("POST", `api/games/${id}/join`, { body: { entropy } });
    // Another device of this player may have come first, with its own entropy.
    if (answer.entropy === entropy) rememberFairness(id, { entropy: { [you]: entropy } });
    remove(key);
  } catch (error) {
    if (Object(error).outcomeUnknown || Object(error).status === 429) setTimeout(takeSeat, RETRY_MS, source);
    else toastError(error);
  }
}

/** @param {View} view */
function waitingPanel(view) {
  const { players, fixture, result, you } = view;
  const [white, black] = COLORS.map((color) => playerName(players, color));
  const absent = COLORS.filter((color) => players[color]?.reserved && color !== you);
  const names = list(absent.map((color) => playerName(players, color)));
  const ending = result && resultWords(result, view);
  return [
    el("h1", {}, `${white} – ${black}`),
    ending && el("p", {}, `${ending.outcome} · ${ending.why}`),
    !ending && names && el("p", {}, t("fixture.waiting", { names })),
    fixture?.forfeit_at &&
      el("p", { class: "muted" }, t("fixture.forfeit_in"), " ", countdown(fixture.forfeit_at)),
    el(
      "a",
      { class: ending ? "button primary" : "button", href: pageUrl(fixture?.link ?? "") },
      t("fixture.back"),
    ),
  ];
}

/**
 * Shows the waiting panel. Resolves once the cards are dealt, which in a forfeited game never happens.
 * @param {HTMLElement} root
 * @param {SocketSource} source
 * @returns {Promise<void>}
 */
export function attendFixture(root, source) {
  const panel = el("div", { class: "no-table", role: "status" });
  takeSeat(source);
  return new Promise((resolve) => {
    /** @param {{view: View}} present */
    function show({ view }) {
      if (view.result && view.you && view.fixture && !view.time_control?.days)
        goWhenPaired(view.fixture.link, RESULT_MS);
      if (view.fairness?.entropy) return resolve();
      const now = source.live.playTime();
      if (now !== undefined) syncTime({ play_time: now });
      if (!panel.isConnected) root.replaceChildren(panel);
      redraw(panel, [view.players, view.fixture, view.result, now === undefined], () => waitingPanel(view));
    }
    source.subscribe(show);
  });
}
