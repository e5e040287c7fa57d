/**
 * Draws the position on the admin's page of a game: the latest, or that of a clicked line of the timeline.
 * @import { Holdings, PositionView } from "../net/wire.js"
 * @import { Moment } from "../replay/moments.js"
 */

import "./timeline.js";
import { createBoard } from "../board/board.js";
import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { momentsOf } from "../replay/moments.js";
import { toastError } from "../ui/dialog.js";
import { required } from "../ui/dom.js";
import { mountSummary } from "./summary.js";

const figure = required(".position", HTMLElement);
const caption = required("[role=status]", HTMLElement, figure);
const latest = { position: JSON.parse(figure.dataset.position ?? ""), caption: caption.textContent };
const phrases = JSON.parse(figure.dataset.phrases ?? "");
const board = createBoard(required(".diagram", HTMLElement, figure), { label: phrases.board });
/** @type {Promise<Moment[]> | undefined} */
let moments;
/** @type {Element | undefined} */
let chosen;

/** @param {Holdings} holdings */
function holdingsText({ money, reserve, hand, hand_size }) {
  const pieces = Object.entries(reserve)
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => `${count > 1 ? `${count}× ` : ""}${t(`piece.${kind}`)}`);
  const cards = hand?.length
    ? hand.map((card) => phrases.card.replace("{card}", card).replace("{title}", t(`card.${card}.name`)))
    : [phrases.cards[Math.min(hand_size, 2)].replace("{count}", hand_size)];
  return [
    phrases.money.replace("{money}", money),
    pieces.length > 0 ? `${t("table.reserve")}: ${pieces.join(", ")}` : t("table.reserve_empty"),
    ...cards,
  ].join(" · ");
}

/** @param {PositionView} position */
function draw(position) {
  board.draw(position);
  for (const color of /** @type {const} */ (["white", "black"])) {
    required(`[data-color=${color}] > span`, HTMLElement, figure).textContent = holdingsText(position[color]);
  }
}

/** @param {Element} [line] */
function choose(line) {
  chosen?.removeAttribute("aria-current");
  chosen = line;
  line?.setAttribute("aria-current", "true");
  figure.classList.toggle("past", Boolean(line));
}

required(".timeline", HTMLElement).addEventListener("click", async (event) => {
  const target = /** @type {Element} */ (event.target);
  const line = target.closest("tr");
  const link = line?.querySelector("[data-moment]");
  if (!line || !link || (target.closest("a") ?? link) !== link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  choose(line);
  try {
    moments ??= request("GET", `admin/api/games/${figure.dataset.gameId}/history`).then(momentsOf);
    const { view } = (await moments)[Number(link.getAttribute("data-moment"))];
    if (chosen !== line) return;
    draw(view.position);
    const turn = line.parentElement?.querySelector("th")?.textContent?.trim();
    caption.textContent = line.matches(".turn") ? `${turn}` : `${turn} · ${link.textContent}`;
    line.scrollIntoView({ block: "nearest" });
  } catch {
    moments = undefined;
    caption.textContent = phrases.failed;
  }
});

required("button", HTMLButtonElement, figure).addEventListener("click", () => {
  chosen?.querySelector("a")?.focus({ preventScroll: true });
  choose();
  draw(latest.position);
  caption.textContent = latest.caption;
});

draw(latest.position);
const summary = document.getElementById("summary");
if (summary) mountSummary(summary).catch(toastError);
