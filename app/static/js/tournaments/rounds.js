/**
 * Lists one round's pairings and results.
 * @import { PairingView } from "../net/wire.js"
 * @import { Scene } from "./tournament-page.js"
 */

import { t } from "../i18n.js";
import { el, pageUrl } from "../ui/dom.js";
import { act, askToAddTime, askToCorrect } from "./organising.js";
import { nameTag, reasonText, scoreText } from "./words.js";

/**
 * @param {Scene} scene
 * @param {PairingView} pairing
 */
function remark({ names }, pairing) {
  const { result, original } = pairing;
  if (!original) return result ? reasonText(result) : "";
  const winner = original.winner && t("result.wins", { name: names.get(pairing[original.winner]) });
  return t("tournament.corrected", { was: [winner, reasonText(original)].filter(Boolean).join(", ") });
}

/**
 * @param {Scene} scene
 * @param {number} index
 */
export function roundList(scene, index) {
  const { names, me, organises } = scene;
  const { pairings = [], bye } = scene.view.rounds[index] ?? {};
  const rows = pairings.map((pairing, board) => {
    const { white, black, game, deleted, result, original } = pairing;
    const score = result ? scoreText(pairing) : t("tournament.watch");
    const onclick = () =>
      act(() => (result ? askToCorrect(scene, index, board) : askToAddTime(scene, pairing)));
    const tool = { type: "button", class: "tools button quiet", onclick, "data-key": `board-${board}` };
    return el(
      "li",
      { class: (white === me || black === me) && "me" },
      nameTag(names.get(white)),
      game && !deleted
        ? el("a", { class: "score", href: pageUrl(`g/${game}`), "data-key": game }, score)
        : el("span", { class: "score" }, score),
      nameTag(names.get(black)),
      el(
        "small",
        { class: original ? "corrected" : "muted" },
        remark(scene, pairing),
        organises && el("button", tool, result ? t("tournament.correct") : t("tournament.add_time")),
      ),
    );
  });
  const free = el("span", { class: "score muted" }, t("tournament.bye"));
  return [...rows, bye && el("li", { class: bye === me && "me" }, nameTag(names.get(bye)), free)];
}
