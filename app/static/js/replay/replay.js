/**
 * Puts a replay on a table: a look back at a running game, or a history that belongs to no live game.
 * @import { View } from "../types.js"
 * @import { Moment } from "./moments.js"
 * @import { Table } from "./panel.js"
 * @typedef {{table: Table, gameId: string, veiled: boolean, view: View, review?: boolean, onClose: () => void}} Opening
 */

import { t } from "../i18n.js";
import { openSharing } from "../sharing/position.js";
import { sharedUrl } from "../sharing/reach.js";
import { mountTable } from "../table/table.js";
import { loadStyles } from "../ui/dom.js";
import { followAddress } from "./address.js";
import { createCursor } from "./cursor.js";
import { fetchMoments } from "./moments.js";
import { attachPanel, toolButton } from "./panel.js";

const STEP_MS = 800;

/**
 * Opens the replay on a game's own table.
 * @param {Opening} game
 * @param {Moment[] | Promise<Moment[]>} moments
 */
export async function openReplay({ table, view, onClose }, moments) {
  const asked = document.activeElement?.matches("button");
  const cursor = createCursor((await Promise.all([moments, loadStyles("css/replay/replay.css")]))[0]);
  const panel = attachPanel(table, cursor);
  // A running game keeps no moment in the address, so that a reload returns to the present.
  followAddress(cursor, panel.signal, { write: view.status === "over" });
  if (asked) panel.focus();

  function close() {
    if (panel.signal.aborted) return;
    panel.detach();
    onClose();
  }

  return { table, cursor, panel, close };
}

/** @param {Opening} game */
export async function openLookBack(game) {
  const replay = await openReplay(game, fetchMoments(game.gameId, game.veiled));
  const share = () => openSharing({ url: `${sharedUrl(game.gameId)}?at=${replay.cursor.index()}` });
  replay.panel.tools.append(
    toolButton({ name: "share", label: t("replay.share"), symbol: "share", run: share }),
    toolButton({
      name: "close",
      label: t("replay.back"),
      symbol: "arrow-right",
      tone: "primary",
      run: replay.close,
    }),
  );
  return replay;
}

/**
 * Plays the last turn once more on a live table. Any press or key ends it.
 * @param {Opening} game
 */
export async function showAgain({ table, gameId, veiled, view, onClose }) {
  const cursor = createCursor(await fetchMoments(gameId, veiled));
  const life = new AbortController();
  cursor.goToTurn(view.turn_number - 1);
  table.lookAt(cursor);
  const timer = setInterval(
    () => (cursor.index() < cursor.last ? cursor.goTo(cursor.index() + 1) : close()),
    STEP_MS,
  );
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, close, { capture: true, signal: life.signal });

  function close() {
    if (life.signal.aborted) return;
    life.abort();
    clearInterval(timer);
    table.lookAt(null);
    onClose();
  }

  return { close };
}

/**
 * Mounts a replay on a table of its own, for a history that belongs to no live game.
 * @param {HTMLElement} root
 * @param {Moment[]} moments
 * @param {{tools?: HTMLElement[], forgedAt?: number, linked?: boolean}} [options]
 *   `linked` keeps the moment in the page's address.
 */
export async function mountReplay(root, moments, { tools = [], forgedAt, linked = false } = {}) {
  await loadStyles("css/replay/replay.css");
  const cursor = createCursor(moments);
  const table = mountTable(root, createCursor(moments));
  const panel = attachPanel(table, cursor, forgedAt);
  panel.tools.append(...tools);
  if (linked) followAddress(cursor, panel.signal, { write: true });

  function destroy() {
    panel.detach();
    table.destroy();
  }

  return { table, cursor, panel, destroy };
}
