/**
 * Draws one player's side of the table: name, clock, money, reserve, hand and captured pieces.
 * @import { Color } from "../../types.js"
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { pieceIcon } from "../../board/artwork.js";
import { numberText, t } from "../../i18n.js";
import { playerName } from "../../naming.js";
import { otherColor } from "../../storage/seats.js";
import { el, icon } from "../../ui/dom.js";
import { cardText, smallCard } from "../card.js";
import { amount, refill, screenReaderText } from "../parts.js";
import { originsOf, selectedOrigin } from "../state/notation.js";
import { PIECES } from "../state/scene.js";
import { createClock } from "./clock.js";
import { pickCard } from "./gamble.js";

/**
 * Marks up the name so that a narrow bar can show "Computer, level 2" as "Computer 2".
 * @param {string} name
 */
const computerName = (name) =>
  name
    .split(/(,\D*)(?= \d)/)
    .map((part, index) => (index === 1 ? el("span", { class: "level-word" }, part) : part));

/**
 * @param {import("../../types.js").PieceCounts} counts
 * @returns {[string, number][]}
 */
const held = (counts) => PIECES.filter((piece) => counts[piece] > 0).map((piece) => [piece, counts[piece]]);

/** @param {[string, number]} stack */
const stackText = ([piece, count]) => `${count} × ${t(`piece.${piece}`)}`;

/**
 * @param {import("../../types.js").PieceCounts} counts
 * @param {Color} color
 * @param {string} title
 */
export function pieceRow(counts, color, title) {
  const stacks = held(counts);
  if (stacks.length === 0) return undefined;
  const label = `${title}: ${stacks.map(stackText).join(", ")}`;
  const icons = stacks.flatMap(([piece, count]) => [
    pieceIcon(piece, color),
    count > 1 && el("sub", {}, count),
  ]);
  return el("span", { class: "captures numeric", role: "img", "aria-label": label, title: label }, ...icons);
}

/**
 * Makes an element that shows a colour's rating, and keeps itself up to date.
 * @param {import("../../types.js").View} view
 * @param {Color} color
 */
export function ratingPlace(view, color) {
  const place = el("span", { class: "seat-rating" });
  import("../../ratings/seat-ratings.js").then(
    ({ keepRatingIn }) => keepRatingIn(place, view, color),
    () => {},
  );
  return place;
}

/** @type {Partial<Record<Color, HTMLElement>>} A rating moves with its colour when the board is flipped. */
const ratings = {};

/**
 * @param {"top" | "bottom"} place
 * @param {Controls} controls
 */
export function createSeatBar(place, controls) {
  const [who, funds, reserve, cards] = ["who", "funds", "reserve", "held-cards"].map((name) =>
    el("div", { class: name }),
  );
  const clock = createClock();
  const element = el("section", { class: `seat ${place}` }, who, funds, clock.element, reserve, cards);
  /** @type {Scene} */
  let latest;

  /** @param {Scene} scene */
  const colorIn = ({ bottom }) => (place === "bottom" ? bottom : otherColor(bottom));

  /**
   * @param {Scene} scene
   * @param {Color} color
   */
  function renderName({ view, present, live }, color) {
    const name = playerName(view.players, color);
    const remote = live?.line === "online" && !live.seat?.otherToken && !view.players[color]?.computer;
    const online = remote ? live.presence?.[color]?.online : undefined;
    // Being away is normal in a game of days, so only being there is shown.
    const isShown = online || (online === false && !present.time_control?.days);
    const presence = online ? t("table.online") : t("table.not_online");
    const score = present.previous ? present.score?.[color] : undefined;
    const offering = present.draw_offer === color;
    const { captured } = view.position[otherColor(color)];
    if (present.rated) ratings[color] ??= ratingPlace(present, color);
    element.setAttribute("aria-label", `${t(`color.${color}`)}: ${name}`);
    who.classList.toggle("with-captures", held(captured).length > 0);
    refill(who, [name, color, online, score, captured, offering], () => [
      el("i", { class: `side ${color}` }),
      el(
        "bdi",
        { class: "name", title: name },
        ...(view.players[color]?.computer ? computerName(name) : [name]),
      ),
      ratings[color],
      isShown &&
        el(
          "span",
          {
            class: "presence",
            role: "img",
            "data-online": String(online),
            "aria-label": presence,
            title: presence,
          },
          !online && present.time_control && icon("offline"),
        ),
      score !== undefined &&
        el("span", { class: "badge score" }, screenReaderText(`${t("table.score")} `), numberText(score)),
      offering &&
        el(
          "span",
          { class: "badge warning draw-offered", title: t("table.offer.draw") },
          screenReaderText(t("table.offer.draw")),
          "½ ?",
        ),
      pieceRow(captured, otherColor(color), t("table.captured")),
    ]);
  }

  /**
   * @param {Scene} scene
   * @param {Color} color
   */
  function renderReserve(scene, color) {
    const stacks = held(scene.view.position[color].reserve);
    const own = color === scene.view.you;
    /** @param {[string, number]} stack */
    function stackNode([piece, count]) {
      const look = {
        class: "stack",
        "data-stack": piece,
        "aria-label": `${t("table.reserve")}: ${stackText([piece, count])}`,
      };
      const content = [pieceIcon(piece, color), count > 1 && el("b", { class: "numeric" }, count)];
      if (!own) return el("span", { ...look, role: "img" }, ...content);
      return el(
        "button",
        { ...look, type: "button", "data-reserve": piece, "data-spot": `${piece}@` },
        ...content,
      );
    }
    const caption = el(
      "span",
      { class: "caption" },
      stacks.length > 0 ? t("table.reserve") : t("table.reserve_empty"),
    );
    refill(reserve, [stacks, color, own], () => [...stacks.map(stackNode), stacks.length < 2 && caption]);
    const droppable = originsOf(scene.pending ? [] : scene.legal);
    for (const stack of reserve.querySelectorAll("button")) {
      stack.setAttribute("aria-pressed", String(stack.dataset.spot === selectedOrigin(scene)));
      stack.classList.toggle("droppable", droppable.includes(stack.dataset.spot ?? ""));
    }
  }

  /**
   * @param {Scene} scene
   * @param {Color} color
   */
  function renderCards({ view }, color) {
    const { hand = [], hand_size } = view.position[color];
    /** @param {number} card */
    function holder(card) {
      const onclick = () =>
        color === latest.view.you && !latest.past
          ? pickCard(card, latest, controls)
          : controls.say(cardText(card));
      const look = { "data-held": card, "aria-label": `${card} ${cardText(card)}`, title: cardText(card) };
      return el("button", { type: "button", ...look, onclick }, smallCard(card));
    }
    cards.classList.toggle("open", hand.length > 0 || color === view.you);
    refill(cards, [color, hand, hand_size], () => {
      const backs = Array.from({ length: hand_size - hand.length }, () => smallCard());
      const label = t("table.hand_size", { count: hand_size });
      return [...hand.map(holder), el("span", { class: "fan", role: "img", "aria-label": label }, ...backs)];
    });
  }

  /** @param {Scene} scene */
  function render(scene) {
    latest = scene;
    const color = colorIn(scene);
    const { money } = scene.view.position[color];
    element.dataset.color = color;
    element.classList.toggle("acting", scene.view.actor === color);
    renderName(scene, color);
    renderReserve(scene, color);
    renderCards(scene, color);
    clock.render(scene, color);
    element.classList.toggle("untimed", Boolean(clock.element.hidden));
    refill(funds, [color, money], () => [screenReaderText(`${t("table.money")} `), amount(money)]);
  }

  return { element, render, tick: (/** @type {Scene} */ scene) => clock.render(scene, colorIn(scene)) };
}
