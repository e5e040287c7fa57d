/**
 * Shares a line that belongs to no game on this server, by a link that holds its position.
 * @import { Game } from "./lines.js"
 */

import { linkTo } from "../house-rules/words.js";
import { openSharing } from "../sharing/position.js";
import { siteUrl } from "../sharing/reach.js";
import { fetchLine } from "./lines.js";

/**
 * @param {Game} game
 * @param {string[]} actions
 * @param {number} branch The link begins with the turn that runs after so many of the actions.
 */
export async function shareLine(game, actions, branch) {
  const { turn, view } = await fetchLine(game, actions.slice(0, branch));
  // A position knows no deal, so a line that begins with the deal is linked from the set-up.
  const isDealt = view.actor !== "chance" || turn.actions.length > 0;
  const line = isDealt ? [...turn.actions, ...actions.slice(branch)] : actions;
  const parts = {
    position: isDealt ? turn.text : undefined,
    rules: view.rules.options_text,
    line: line.join(),
  };
  const { search } = new URL(linkTo("analysis", parts));
  await openSharing({ url: siteUrl(`analysis${search}`), picture: `analysis.png${search}` });
}
