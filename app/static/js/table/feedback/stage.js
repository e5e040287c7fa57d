/**
 * Shows what happens: the die and a played card large on the board, and coins and pieces on their way to a
 * player. Everything here is only a picture above the table, which takes input all the while.
 * @import { Color, GameEvent, View } from "../../types.js"
 */

import { coinIcon, gameArt, pieceIcon } from "../../board/artwork.js";
import { has, t } from "../../i18n.js";
import { shortName } from "../../naming.js";
import { otherColor } from "../../storage/seats.js";
import { el } from "../../ui/dom.js";
import { cardFace, smallCard } from "../card.js";
import { emblemOf, outcomeOf, resultHeadline } from "../panels/result.js";
import { eventText, isReader, keyFor } from "./wording.js";

/** Each picture stays for so many milliseconds at the full pace. */
const STAYS_MS = { roll: 1500, play: 2300, end: 2600, token: 900, topple: 1700 };
const READ_MS = 750;
const MOST_COINS = 4;
const COINS_OF_A_WIN = 10;

/**
 * Says what a roll has brought, from the events that it caused or else from the decision that it asks for.
 * @param {GameEvent} roll
 * @param {GameEvent[]} later
 * @param {View} view
 */
function outcomeText({ face }, later, view) {
  const end = later.findIndex(({ type }) => !/^(money|takeover|take|no_effect)$/.test(type));
  const caused = end < 0 ? later : later.slice(0, end);
  if (caused.length > 0) return caused.map((event) => eventText(event, view)).join(". ");
  const key = `decision.${view.decision}`;
  if (view.effect?.die !== face || !view.actor || !has(key)) return "";
  return t(isReader(view, view.actor) ? key : `${key}.theirs`, { name: shortName(view, view.actor) });
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, string | number>} variables
 */
function withVariables(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * @param {HTMLElement} table
 * @param {HTMLElement} board
 * @param {AbortSignal} signal
 */
export function createStage(table, board, signal) {
  const spotlight = el("div", { class: "spotlight", "aria-hidden": "true" });
  const tokens = el("div", { class: "tokens", "aria-hidden": "true" });
  board.append(spotlight);
  let pace = 1;
  let rolledAt = 0;

  /**
   * @param {HTMLElement} picture
   * @param {keyof typeof STAYS_MS} kind
   */
  function passing(picture, kind) {
    setTimeout(() => picture.remove(), STAYS_MS[kind] * pace);
    return withVariables(picture, { stays: `${STAYS_MS[kind] * pace}ms`, pace });
  }

  /**
   * @param {"roll" | "play" | "end"} kind
   * @param {Element} picture
   * @param {string[]} words These say who acted, what it is, and what it brings.
   */
  function showLarge(kind, picture, [who, what, more]) {
    const caption = el(
      "p",
      {},
      who && el("small", {}, who),
      what && el("b", {}, what),
      more && el("span", {}, more),
    );
    const look = { class: `shown-${kind}`, "data-brief": pace < 1 };
    spotlight.replaceChildren(passing(el("div", look, picture, caption), kind));
  }

  /** @param {Element} element */
  function centreOf(element) {
    const [box, origin] = [element, table].map((each) => each.getBoundingClientRect());
    return box.width > 0 && { x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y };
  }

  /**
   * Puts a picture on a part of the table, where it arrives from another if that is in sight.
   * @param {string} kind
   * @param {Node | string} picture
   * @param {{to: string, from?: string, order?: number}} way The places are given as selectors.
   */
  function put(kind, picture, { to, from = ".board-area", order = 0 }) {
    const [end, start] = [to, from].map((selector) => centreOf(table.querySelector(selector) ?? board));
    if (!end) return;
    const { x, y } = start || centreOf(board) || end;
    const place = { x: `${end.x}px`, y: `${end.y}px`, dx: `${x - end.x}px`, dy: `${y - end.y}px`, order };
    const token = el("div", { class: `token token-${kind}`, "data-above": y > end.y }, picture);
    tokens.append(passing(withVariables(token, place), kind === "topple" ? kind : "token"));
  }

  /** @type {(color: Color, part: string) => string} */
  const inSeat = (color, part) => `.seat[data-color="${color}"] ${part}`;

  /**
   * @param {Color} color
   * @param {number} change
   * @param {string} [from]
   */
  function pay(color, change, from) {
    const to = inSeat(color, ".amount .art");
    for (let order = 0; order < Math.min(change, MOST_COINS); order++)
      put("coin", gameArt("money"), { to, from, order });
    if (change !== 0)
      put("change", change > 0 ? `+${change}` : `−${-change}`, { to: inSeat(color, ".amount") });
  }

  /** @param {View} view */
  function showEnd(view) {
    const outcome = outcomeOf(view);
    const coins = Array.from({ length: outcome === "win" ? COINS_OF_A_WIN : 0 }, (_, order) =>
      withVariables(el("i", {}, gameArt("money")), { turn: `${order / COINS_OF_A_WIN}turn` }),
    );
    showLarge("end", el("div", { class: "burst" }, ...coins, emblemOf(view)), ["", resultHeadline(view)]);
  }

  /**
   * @param {GameEvent} event
   * @param {{later: GameEvent[], view: View, pace: number}} context `later` came with the event, after it.
   */
  function perform(event, { later, view, ...context }) {
    const { type, by = "white", piece = "P" } = event;
    const who = () => t(keyFor(`stage.${type}`, view, by), { ...event, name: shortName(view, by) });
    ({ pace } = context);
    if (event.type === "roll") {
      rolledAt = performance.now();
      // Two other faces flash up while the die tumbles.
      const faces = [0, 3, 1].map((more) => gameArt(`die-${((event.face + more - 1) % 6) + 1}`));
      const words = [who(), t(`die.${event.face}.name`), outcomeText(event, later, view)];
      showLarge("roll", el("div", { class: "big-die" }, ...faces), words);
    } else if (event.type === "play" && event.card) showLarge("play", cardFace(event.card), [who()]);
    else if (type === "end") showEnd(view);
    else if (event.type === "takeover")
      put("traitor", coinIcon({ owner: by, value: event.value }), { to: "[data-traitor]" });
    // A drawn card travels face down for everyone, as it may be a secret from whoever looks on.
    else if (type === "draw") put("card", smallCard(), { to: inSeat(by, ".held-cards") });
    else if (event.captured === "K")
      put("topple", pieceIcon("K", otherColor(by)), { to: `[data-square="${event.at ?? event.to}"]` });
    else if (type === "buy" || type === "take") {
      const from = type === "buy" ? `.tile[data-action="buy:${piece}"]` : undefined;
      put("piece", pieceIcon(piece, by), { to: inSeat(by, `[data-stack="${piece}"]`), from });
    }
    pay(
      by,
      event.gain ?? event.change ?? -(event.price ?? 0),
      type === "save" ? '[data-step="trade"]' : undefined,
    );
  }

  // Whoever reaches for the table has seen enough.
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => spotlight.replaceChildren(), { capture: true, signal });

  return {
    element: tokens,
    perform,
    /** Takes the die away once it has been read, because a piece has moved since. */
    makeRoom: () =>
      performance.now() - rolledAt > READ_MS * pace && spotlight.querySelector(".shown-roll")?.remove(),
    clear() {
      for (const layer of [spotlight, tokens]) layer.replaceChildren();
    },
  };
}
