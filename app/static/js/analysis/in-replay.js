/**
 * Lets a replay become the analysis board at any moment, and return from it.
 * @import { Replay } from "../replay/panel.js"
 * @import { Game } from "./lines.js"
 */

import { t } from "../i18n.js";
import { lineInAddress, writeAddress } from "../replay/address.js";
import { toolButton } from "../replay/panel.js";
import { el } from "../ui/dom.js";
import { createAnalysisBoard } from "./board.js";
import { sharedLength } from "./lines.js";

/**
 * Makes a place for another table, which takes the replay's while it is in use.
 * @param {Replay} replay
 */
export function createSidePlace({ table, panel }) {
  const root = el("div", { hidden: true });
  table.element.after(root);

  /** @param {boolean} inUse */
  function use(inUse) {
    root.hidden = !inUse;
    table.element.hidden = inUse;
  }
  panel.signal.addEventListener("abort", () => {
    use(false);
    root.remove();
  });
  return { root, use };
}

/**
 * @param {Replay} replay
 * @param {Game} game
 * @param {(actions: string[], from: {at: number, line: string[]}) => Promise<void>} share
 *   It gets the actions, and the moment at which they leave the game with those that follow.
 */
export function addAnalysisBoard(replay, game, share) {
  const { table, cursor, panel } = replay;
  const place = createSidePlace(replay);

  /** @param {string[]} actions */
  function branchOf(actions) {
    const length = sharedLength(actions, game.actions);
    const count = Math.max(
      ...cursor.moments.map((moment) => (moment.actions <= length ? moment.actions : 0)),
    );
    // A resignation adds a moment without an action, so the first with that count is taken.
    const at = Math.max(
      0,
      cursor.moments.findIndex((moment) => moment.actions === count),
    );
    return { at, line: actions.slice(cursor.moments[at].actions) };
  }

  function leave() {
    const { at } = branchOf(board.actions());
    place.use(false);
    cursor.goTo(at);
    writeAddress({ at });
    tool.focus({ preventScroll: true });
  }

  const board = createAnalysisBoard(place.root, game, {
    onMove(actions) {
      const { at, line } = branchOf(actions);
      writeAddress({ at, line: line.join() });
    },
    share: (actions) => share(actions, branchOf(actions)),
    exit: toolButton({ name: "to-game", label: t("board.to_game"), symbol: "close", run: leave }),
    signal: panel.signal,
  });

  /**
   * Opens the board at the replay's moment.
   * @param {{line?: string[]}} [from] The line is played from there.
   */
  async function open({ line = [] } = {}) {
    const { actions, view } = cursor.moments[cursor.index()];
    await board.open([...game.actions.slice(0, actions), ...line]);
    place.use(true);
    board.focus();
    const { white, black } = view.position;
    if ([white, black].some(({ hand = [], hand_size }) => hand.length < hand_size))
      board.table().say(t("board.guessed"));
  }

  table.onTry = (origin, action) =>
    table.attempt(() => open().then(() => board.table().pickUp(origin, action)));
  const tool = toolButton({
    name: "analyse",
    label: t("board.open"),
    symbol: "move",
    run: () => table.attempt(open),
  });
  const linked = lineInAddress();
  table.attempt(async () => linked.length > 0 && open({ line: linked }));
  return { tool, open };
}
