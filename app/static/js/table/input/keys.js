/**
 * Lets a player save, roll, draw, buy and play cards by single keys. None of them is a key of the board.
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { t } from "../../i18n.js";
import { setting } from "../../storage/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { pickCard } from "../panels/gamble.js";
import { selectedCard } from "../state/notation.js";
import { PIECES } from "../state/scene.js";

/** @type {Record<string, string>} */
const ACTIONS = { r: "roll", s: "save", n: "draw", u: "undo" };
const CARDS = [..."jklm"];

/** With Shift, these keys buy. A piece has its letter in the page's language. */
const purchases = () => [
  ...PIECES.map((piece) => ({
    key: t(`piece.${piece}.letter`),
    action: `buy:${piece}`,
    name: t(`piece.${piece}`),
  })),
  { key: "F", action: "flip", name: t("table.shop.flip") },
];

export function openKeys() {
  /** @type {(keys: string[], text: string) => Node[]} */
  const row = (keys, text) => [el("dt", {}, ...keys.map((key) => el("kbd", {}, key))), el("dd", {}, text)];
  const rows = [
    ...Object.entries(ACTIONS).map(([key, action]) => row([key], t(`keys.${action}`))),
    row(CARDS, t("keys.cards")),
    ...purchases().map(({ key, action, name }) =>
      row([t("keys.shift"), key], action === "flip" ? name : t("keys.buy", { name })),
    ),
    row([..."←↑↓→"], t("keys.arrows")),
    row(["a–h", "1–8", "t"], t("keys.jump")),
    row(["Enter"], t("keys.enter")),
    row(["Esc"], t("keys.escape")),
  ];
  const off = !setting("keys") && el("p", { class: "notice warning" }, t("keys.off"));
  openDialog({
    title: t("keys.title"),
    className: "large",
    content: [off, el("dl", { class: "keys" }, ...rows.flat())],
  });
}

/**
 * @param {number | undefined} card
 * @param {Scene} scene
 * @param {Controls} controls
 */
function pressCard(card, scene, controls) {
  if (card === undefined) return;
  if (selectedCard(scene) !== card) pickCard(card, scene, controls);
  else controls.act(`${scene.view.decision === "discard" ? "discard" : "play"}:${card}`);
}

/**
 * @param {KeyboardEvent} event
 * @param {Scene} scene
 * @param {Controls} controls
 */
export function pressKey(event, scene, controls) {
  const { view, legal, shortcuts } = scene;
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "?") return openKeys();
  if (!setting("keys") || !view.you || legal.length === 0) return;
  const key = event.key.toLowerCase();
  const action = event.shiftKey
    ? purchases().find((each) => each.key.toLowerCase() === key)?.action
    : ACTIONS[key];
  // A purchase that is not possible is tried all the same, so that the player learns the reason.
  const offered = event.shiftKey
    ? view.decision === "trade"
    : [...legal, ...shortcuts].includes(action ?? "");
  if (action && (offered || (action === "undo" && view.hints?.undo))) controls.act(action);
  else if (!event.shiftKey) pressCard(view.position[view.you].hand?.[CARDS.indexOf(key)], scene, controls);
}
