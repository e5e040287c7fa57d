/**
 * Replays a finished game, or looks back at a running one.
 * @import { View } from "../types.js"
 * @import { Moment } from "./moments.js"
 * @import { Graph, Table } from "./panel.js"
 */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { mountTable } from "../table/table.js";
import { loadStyles } from "../ui/dom.js";
import { followAddress } from "./address.js";
import { createCursor } from "./cursor.js";
import { fetchMoments } from "./moments.js";
import { attachPanel, toolButton } from "./panel.js";
import { playOnButton } from "./play-on.js";
import { openSharing } from "./sharing.js";

const STEP_MS = 800;

/**
 * Opens the replay on a live game's table.
 * @param {{table: Table, gameId: string, veiled: boolean, view: View, onClose: () => void}} game
 */
export async function openReplay({ table, gameId, veiled, view, onClose }) {
  const asked = document.activeElement?.matches("button");
  const [moments] = await Promise.all([fetchMoments(gameId, veiled), loadStyles("css/replay/replay.css")]);
  const over = moments.at(-1)?.view.status === "over";
  const cursor = createCursor(moments);
  const share = () => openSharing(gameId, { index: cursor.index(), over });
  const checkDice = () =>
    table.attempt(async () =>
      (await import("../fairness/dialog.js")).openFairnessDialog({
        gameId,
        view: { ...view, status: "over" },
      }),
    );
  /** @type {Graph} */
  const chances = {
    label: t("replay.chances"),
    mount: async (host) =>
      (await import("../analysis/graph.js")).mountAnalysis({ host, table, gameId, ...cursor }),
  };
  const leaving = over
    ? { label: t("app.close"), symbol: "close" }
    : { label: t("replay.back"), symbol: "arrow-right", tone: "primary" };
  const tools = [
    ...(over
      ? [
          toolButton({ name: "dice", label: t("fairness.title"), symbol: "shield", run: checkDice }),
          playOnButton(moments, cursor.index, (turn) =>
            request("GET", `api/games/${gameId}/position?turn=${turn}`),
          ),
        ]
      : []),
    toolButton({ name: "share", label: t("replay.share"), symbol: "share", run: share }),
    toolButton({ name: "close", ...leaving, run: close }),
  ];
  const panel = attachPanel(table, cursor, { tools, graph: over ? chances : undefined });
  // A running game keeps no moment in the address, so that a reload returns to the present.
  followAddress(cursor, panel.signal, { write: over });
  if (asked) panel.focus();

  function close() {
    if (panel.signal.aborted) return;
    panel.detach();
    onClose();
  }

  return { close };
}

/**
 * Plays the last turn once more on a live table. Any press or key ends it.
 * @param {Parameters<typeof openReplay>[0]} game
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
export async function mountReplay(root, moments, { tools, forgedAt, linked = false } = {}) {
  await loadStyles("css/replay/replay.css");
  const cursor = createCursor(moments);
  const table = mountTable(root, createCursor(moments));
  const panel = attachPanel(table, cursor, { tools, forgedAt });
  if (linked) followAddress(cursor, panel.signal, { write: true });

  function destroy() {
    panel.detach();
    table.destroy();
  }

  return { cursor, focus: panel.focus, destroy };
}
