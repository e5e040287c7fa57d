/**
 * Runs a game's page, which shows first the invitation, then the table, and at last the replay.
 * @import { View } from "../types.js"
 */

import { errorText, t } from "../i18n.js";
import { shortName } from "../naming.js";
import { createSocketSource } from "../net/socket-source.js";
import { holdCalls, watchNextGame } from "../player/call.js";
import { inWebview } from "../player/webview.js";
import { loadGame, loseToken, playersSeat, warnOfLostKey } from "../seating/load-game.js";
import { isLent, seatFor, seatPath, tokenInUse } from "../storage/seats.js";
import { playStart } from "../table/feedback/sounds.js";
import { mountTable } from "../table/table.js";
import { toast } from "../ui/dialog.js";
import { el, pageUrl, required } from "../ui/dom.js";

/**
 * @typedef {ReturnType<typeof createSocketSource>} SocketSource
 * @typedef {(game: import("../replay/replay.js").Opening) => Promise<{close: () => void}>} Opener
 */

const RETRY_MS = 2000;
const root = required("main", HTMLElement);
const gameId = root.dataset.gameId ?? "";
// This is read at once, because finding the seat clears the fragment.
const wantsReview = location.hash === "#review";
/** @type {ReturnType<typeof mountTable> | undefined} */
let table;

/** @param {string} text */
function showInstead(text) {
  table?.destroy();
  const home = el("a", { class: "button primary", href: pageUrl("") }, t("app.home"));
  root.replaceChildren(el("div", { class: "no-table", role: "alert" }, el("h1", {}, text), home));
}

/** @param {string} code */
const showRefusal = (code) => showInstead(code === "not_found" ? t("table.deleted") : errorText({ code }));

/** Loads the game, retrying until the server answers. Returns undefined if the game cannot be shown. */
async function load() {
  for (;;) {
    try {
      return await loadGame(gameId);
    } catch (error) {
      const { code } = Object(error);
      if (code === "not_found" || code === "damaged") return void showRefusal(code);
      showInstead(t("table.offline"));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * @param {SocketSource} source
 * @param {(view: View) => unknown} test
 * @returns {Promise<void>}
 */
const until = (source, test) =>
  new Promise((resolve) => source.subscribe(({ view }) => test(view) && resolve()));

/**
 * @param {View} view
 * @param {import("../storage/seats.js").Seat | undefined} seat
 * @param {string} place The line goes at the end of the element that this selects.
 */
async function remindToKeep(view, seat, place) {
  if (!seat || !(view.time_control?.days || (inWebview && !seat.token))) return;
  const line = await (await import("../sharing/keeping.js")).reminderToKeep(seat);
  if (line) root.querySelector(place)?.append(line);
}

/** @param {SocketSource} source */
async function invite(source) {
  const { showInvitation, warnOfTakenSeat } = await import("../invitation/invitation.js");
  const guest = !source.live.seat;
  // The host leaves the page to send the link, and a messenger's built-in browser may then forget their seat.
  if (inWebview) remindToKeep(source.view(), source.live.seat, ".invitation").catch(() => {});
  await showInvitation(
    root,
    source,
    until(source, (view) => view.status !== "waiting"),
  );
  if (!guest) return;
  const loaded = await load();
  if (loaded?.seat) {
    source.changeSeat(loaded.seat);
    await until(source, (view) => view.you);
  } else if (loaded?.view.players.white && loaded.view.players.black) warnOfTakenSeat();
}

/**
 * Follows the player's seat, which another device or the admin can give or take while the page is open.
 * @param {SocketSource} source
 */
function followPlayersSeat(source) {
  const [view, { seat, line }] = [source.view(), source.live];
  if (line !== "online" || seat?.token || seat?.color === view.you) return;
  if (seat) warnOfLostKey(seat.color, false);
  source.changeSeat(playersSeat(view));
}

/** @param {View} view */
const namesIn = ({ players: { white, black } }) => JSON.stringify([white?.name, black?.name]);

/**
 * @param {SocketSource} source
 * @param {Opener} [openFinished]
 */
function play(source, openFinished) {
  /** @type {{close: () => void} | undefined} */
  let replay;
  let opening = false;

  /**
   * @param {"openLookBack" | "showAgain"} way
   * @param {boolean} [review] A finished game's replay opens with its review.
   */
  async function lookBack(way, review) {
    const over = source.view().status === "over";
    if (over && !openFinished) {
      // The page of a finished game has the review.
      history.replaceState(history.state, "", review ? "#review" : location.href);
      return location.reload();
    }
    if (replay || opening || !table) return;
    opening = true;
    try {
      const open = openFinished ?? (await import("../replay/replay.js"))[way];
      const onClose = () => {
        replay = undefined;
      };
      replay = await open({
        table,
        gameId,
        veiled: Boolean(source.live.seat?.otherToken) && source.view().status === "playing",
        view: source.view(),
        review,
        onClose,
      });
    } finally {
      opening = false;
    }
  }

  const openReplay = () => lookBack("openLookBack");
  const openReview = () => lookBack("openLookBack", true);

  /** @param {string} nextId */
  async function goToRematch(nextId) {
    holdCalls(true);
    // The next page may not be allowed to make a sound before its first gesture.
    await playStart(nextId);
    const seat = seatFor(gameId);
    location.assign(pageUrl(seat && !isLent(seat.token) ? seatPath(seat, nextId) : `g/${nextId}`));
  }

  let before = source.view();
  table = mountTable(root, source, {
    openReplay: openReview,
    showAgain: () => lookBack("showAgain"),
    goToRematch,
  });
  source.subscribe(({ view }) => {
    const mustDecide = view.legal && view.version !== before.version;
    if (mustDecide || view.status !== before.status) replay?.close();
    // The replay has its own copy of the names, and one of them may just have been erased.
    if (replay && view.result && namesIn(view) !== namesIn(before)) {
      const reopen = root.querySelector(".reviewing") ? openReview : openReplay;
      replay.close();
      table?.attempt(reopen);
    }
    // The analysis board and an exercise hide the table, and so its offer.
    const offerer = view.rematch?.offered_by;
    if (table?.element.hidden && offerer && offerer !== view.you && !before.rematch?.offered_by)
      toast(t("event.rematch_offer", { name: shortName(view, offerer) }));
    // Only those who see the rematch begin are led to it, so that the old link stays this game's replay.
    if (view.rematch?.id && !before.rematch?.id && !isLent(source.live.seat?.token))
      goToRematch(view.rematch.id);
    before = view;
    followPlayersSeat(source);
  });

  const { seat } = source.live;
  const finished = before.result && before.result.reason !== "aborted";
  if (finished || /[#?](at|turn)=/.test(location.href)) table.attempt(wantsReview ? openReview : openReplay);
  if (seat && !before.time_control?.initial) watchNextGame(source.setNextGame);
  // Later the recap needs its room, and the home page reminds a player.
  if (before.status === "playing" && (before.turn_number <= 4 || seat?.token))
    table.attempt(() => remindToKeep(before, seat, ".recap"));
}

/** @param {Opener} [openFinished] */
async function start(openFinished) {
  const byLink = location.hash.startsWith("#seat=");
  const first = await load();
  if (!first) return;
  const source = createSocketSource(first.view, first.seat, (code) => {
    const { seat } = source.live;
    if (code !== "bad_token" && code !== "bad_key") return showRefusal(code);
    if (seat && !seatFor(gameId)) warnOfLostKey(seat.color, code === "bad_key");
    source.changeSeat(loseToken(gameId, tokenInUse(gameId)));
  });

  // A seat link may have been opened on a borrowed device, so its seat moves to the player only at the next visit.
  if (first.seat?.token && !first.seat.otherToken && !byLink) {
    import("../player/moving-seats.js").then(({ moveSeats }) => moveSeats(gameId)).catch(() => {});
  }

  if (first.view.fixture) await (await import("../tournaments/seat.js")).attendFixture(root, source);
  else if (first.view.status === "waiting") await invite(source);
  const { players } = source.view();
  if (players.white && players.black) play(source, openFinished);
  else (await import("../invitation/invitation.js")).showCancelled(root, source.view());
}

/** @param {Opener} [openFinished] Opens the replay of a finished game. */
export function runGamePage(openFinished) {
  // A seat link opened in a tab that already shows this game changes only the fragment.
  addEventListener("hashchange", () => location.hash.startsWith("#seat=") && location.reload());
  // A link copied out of a sentence may end in its punctuation.
  const fragment = location.hash.match(/^#[\w=&-]*/)?.[0];
  if (fragment !== undefined && fragment !== location.hash) {
    history.replaceState(history.state, "", location.pathname + location.search + fragment);
  }
  start(openFinished);
}
