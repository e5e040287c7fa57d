/** Runs the analysis board on a page of its own, from the position and the line in the page's address. */

import { startPage } from "../exercise/page.js";
import { linkTo } from "../house-rules/words.js";
import { t } from "../i18n.js";
import { lineInAddress, writeAddress } from "../replay/address.js";
import { toolButton } from "../replay/panel.js";
import { required } from "../ui/dom.js";
import { createAnalysisBoard } from "./board.js";
import { fetchLine } from "./lines.js";
import { shareLine } from "./sharing.js";

const main = required("main", HTMLElement);
const query = new URLSearchParams(location.search);
const [position, options, edition] = ["position", "rules", "edition"].map(
  (name) => query.get(name) ?? undefined,
);
/** @type {import("./lines.js").Game} */
const game = {
  start: { position, options, rules: Number(edition) || undefined },
  actions: [],
  players: { white: { name: "" }, black: { name: "" } },
};

async function edit() {
  const { turn, view } = await fetchLine(game, board.actions());
  location.assign(linkTo("editor", { position: turn.text, rules: view.rules.options_text }));
}

const board = createAnalysisBoard(main, game, {
  onMove: (actions) => writeAddress({ line: actions.join() }),
  share: (actions) => shareLine(game, actions, 0),
  exit: toolButton({
    name: "edit",
    label: t("board.edit"),
    symbol: "move",
    run: () => board.table().attempt(edit),
  }),
});

startPage(main, t("board.title"), () => board.open(lineInAddress()));
