/** Opens a finished game's replay, with its review and its analysis board. */

import { addAnalysisBoard } from "../analysis/in-replay.js";
import { gameOf } from "../analysis/lines.js";
import { openDiceReport } from "../fairness/report.js";
import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { fetchMoments } from "../replay/moments.js";
import { toolButton } from "../replay/panel.js";
import { openReplay } from "../replay/replay.js";
import { openSharing } from "../sharing/position.js";
import { sharedUrl } from "../sharing/reach.js";
import { addReview } from "./review.js";

/** @param {import("../replay/replay.js").Opening} opening */
export async function openFinishedReplay(opening) {
  const { gameId, table } = opening;
  const [moments, record] = await Promise.all([
    fetchMoments(gameId),
    request("GET", `api/games/${gameId}/record`),
  ]);
  const replay = await openReplay(opening, moments);
  const { cursor, panel } = replay;
  const game = gameOf(moments[0].view, record.actions);

  /** @param {string} query It names the moment or the line. Without one, the link is the game's own. */
  const share = (query) =>
    openSharing({ url: sharedUrl(gameId) + query, picture: `games/${gameId}.png${query}`, recordOf: gameId });
  const board = addAnalysisBoard(replay, game, (_, { at, line }) =>
    share(`?at=${at}${line.length > 0 ? `&line=${line}` : ""}`),
  );
  const review = addReview({
    ...replay,
    gameId,
    game,
    analyse: board.open,
    checkDice: () => openDiceReport(record, moments),
  });
  const shareMoment = () =>
    table.attempt(() => share(cursor.index() < cursor.last ? `?at=${cursor.index()}` : ""));
  panel.tools.append(
    review.tool,
    board.tool,
    toolButton({ name: "share", label: t("replay.share"), symbol: "share", run: shareMoment }),
    toolButton({ name: "close", label: t("app.close"), symbol: "close", run: replay.close }),
  );
  if (opening.review) review.tool.click();
  return replay;
}
