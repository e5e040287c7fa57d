/**
 * The page that friends share: first the invitation, then the table, and at last the replay.
 * @import { Seat, View } from "./types.js"
 */

import { request } from "./api.js";
import { openDialog } from "./dialog.js";
import { el, pageUrl, required } from "./dom.js";
import { errorText, t } from "./i18n.js";
import { createSocketSource } from "./net/socket-source.js";
import { carrySeat, forgetSeat, resolveSeat, seatFor, seatPath } from "./seats.js";
import { mountTable } from "./table/table.js";

/** @typedef {ReturnType<typeof createSocketSource>} SocketSource */

const RETRY_MS = 2000;
const root = required("main", HTMLElement);
const gameId = root.dataset.gameId ?? "";
/** @type {ReturnType<typeof mountTable> | undefined} */
let table;

/** @param {string} text */
function showInstead(text) {
  table?.destroy();
  const home = el("a", { class: "button primary", href: pageUrl("") }, t("app.home"));
  root.replaceChildren(el("div", { class: "no-table", role: "alert" }, el("h1", {}, text), home));
}

/**
 * Returns the seat to go on with: another tab may have opened its new link already.
 * @param {Seat | undefined} refused
 */
function loseSeat(refused) {
  const stored = seatFor(gameId);
  if (stored && stored.token !== refused?.token) return stored;
  forgetSeat(gameId);
  openDialog({ title: t("table.seat_lost.title"), content: [el("p", {}, t("table.seat_lost.text"))] });
  return undefined;
}

/**
 * Asks until the server answers. Undefined if there is no such game.
 * @returns {Promise<{view: View, seat: Seat | undefined} | undefined>}
 */
async function load() {
  for (;;) {
    let seat;
    try {
      seat = await resolveSeat(gameId);
      return { seat, view: await request("GET", `api/games/${gameId}`, { token: seat?.token }) };
    } catch (error) {
      const { code } = /** @type {{code?: string}} */ (error);
      if (code === "not_found") return undefined;
      if (code === "bad_token") loseSeat(seat);
      else showInstead(t("table.offline"));
      await new Promise((resolve) => setTimeout(resolve, code === "bad_token" ? 0 : RETRY_MS));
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

/** @param {SocketSource} source */
async function invite(source) {
  const { showInvitation } = await import("./invitation/invitation.js");
  const started = until(source, (view) => view.status !== "waiting");
  const seat = await showInvitation(root, { view: source.view(), seat: source.live.seat, started });
  const before = source.live.seat;
  if (seat?.token !== before?.token || seat?.otherToken !== before?.otherToken) source.changeSeat(seat);
  await until(source, (view) => view.status !== "waiting" && Boolean(view.you) === Boolean(seat));
}

/** @param {SocketSource} source */
function play(source) {
  /** @type {{close: () => void} | undefined} */
  let replay;
  let opening = false;

  async function openReplay() {
    if (replay || opening || !table) return;
    opening = true;
    try {
      const module = await import("./replay/replay.js");
      const onClose = () => {
        replay = undefined;
      };
      replay = await module.openReplay({
        table,
        gameId,
        token: source.token(),
        view: source.view(),
        onClose,
      });
    } finally {
      opening = false;
    }
  }

  /** @param {string} nextId */
  function goToRematch(nextId) {
    const seat = carrySeat(gameId, nextId);
    location.assign(pageUrl(seat ? seatPath(seat) : `g/${nextId}`));
  }

  let before = source.view();
  table = mountTable(root, source, { openReplay, goToRematch });
  source.subscribe(({ view }) => {
    const mustDecide = view.legal && view.version !== before.version;
    if (mustDecide || view.status !== before.status) replay?.close();
    // Only those who are here when it begins are carried over, so that the old link stays this game's replay.
    if (view.rematch?.id && !before.rematch?.id) goToRematch(view.rematch.id);
    before = view;
  });

  const { seat } = source.live;
  const finished = before.result && before.result.reason !== "aborted";
  if (finished || /^#(at|turn)=/.test(location.hash)) table.attempt(openReplay);
  if (before.status === "playing" && seat && before.time_control?.days) {
    table.attempt(async () => (await import("./sharing/slow-game.js")).remindOfSlowGame(before, seat));
  }
}

async function start() {
  const first = await load();
  if (!first) return showInstead(t("table.deleted"));
  const source = createSocketSource(first.view, first.seat, (code) => {
    if (code !== "bad_token")
      return showInstead(code === "not_found" ? t("table.deleted") : errorText({ code }));
    source.changeSeat(loseSeat(source.live.seat));
  });

  if (first.view.status === "waiting") await invite(source);
  const { players } = source.view();
  if (players.white && players.black) play(source);
  else (await import("./invitation/invitation.js")).showCancelled(root);
}

// A seat link opened in a tab that already shows this game changes only the fragment.
addEventListener("hashchange", () => location.hash.startsWith("#seat=") && location.reload());
start();
