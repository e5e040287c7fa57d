/**
 * Reads and writes the editor's form, which holds all of a position except its board.
 * @import { Color } from "../types.js"
 * @import { StartPosition as Position } from "../net/wire.js"
 */

import { el, required } from "../ui/dom.js";

const COLORS = /** @type {const} */ (["white", "black"]);

/**
 * @param {HTMLFormElement} form
 * @returns {Omit<Position, "board">}
 */
export function readFields(form) {
  const data = new FormData(form);
  const text = (/** @type {string} */ name) => String(data.get(name));
  /** @type {(place: string) => [string, number][]} */
  const counts = (place) =>
    [...data.keys()]
      .filter((name) => name.startsWith(`${place}.`) && Number(text(name)) > 0)
      .map((name) => [name.slice(place.length + 1), Number(text(name))]);
  const [white, black] = COLORS.map((color) => ({
    money: Number(text(`${color}.money`)),
    reserve: Object.fromEntries(counts(`${color}.reserve`)),
    captured: Object.fromEntries(counts(`${color}.captured`)),
    hand: data.getAll(`${color}.hand`).filter(Boolean).map(Number),
  }));
  const [owner, turn] = /** @type {Color[]} */ ([text("traitor.owner"), text("turn")]);
  return {
    traitor: { at: text("traitor.at"), owner, value: Number(text("traitor.value")) },
    white,
    black,
    discards: counts("discards").flatMap(([card, count]) => Array(count).fill(Number(card))),
    turn,
  };
}

/**
 * Selects a value. A pasted position may hold one that the list lacks, which is then added.
 * @param {HTMLSelectElement} select
 * @param {unknown} value
 */
function choose(select, value) {
  select.value = String(value);
  if (select.selectedIndex < 0) select.append(el("option", { selected: true }, String(value)));
}

/**
 * @param {HTMLFormElement} form
 * @param {Position} position
 */
export function writeFields(form, position) {
  for (const color of COLORS) {
    const row = required(`[data-hand=${color}]`, HTMLElement, form);
    const { hand } = position[color];
    while (row.children.length < hand.length) row.append(row.children[0].cloneNode(true));
    for (const [place, select] of row.querySelectorAll("select").entries()) choose(select, hand[place] ?? "");
  }
  for (const select of form.querySelectorAll("select")) {
    const [first, second, third] = select.name.split(".");
    if (second === "hand") continue;
    const part = Object(position)[first];
    if (first === "discards")
      choose(select, position.discards.filter((card) => card === Number(second)).length);
    else choose(select, third ? (part[second][third] ?? 0) : part[second]);
  }
  required(`[name=turn][value=${position.turn}]`, HTMLInputElement, form).checked = true;
}

/** @param {HTMLFormElement} form */
export function markCounts(form) {
  for (const label of form.querySelectorAll(".counts label")) {
    label.classList.toggle("some", label.querySelector("select")?.value !== "0");
  }
}
