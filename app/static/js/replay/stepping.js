/**
 * Creates the slider, buttons and keys that step through a replay.
 * @import { Cursor } from "./cursor.js"
 */

import { t } from "../i18n.js";
import { el, icon } from "../ui/dom.js";

/** @param {Cursor} cursor */
function movesOf({ goTo, index, last, previousTurn, nextTurn }) {
  return [
    { name: "first", icons: ["first"], keys: ["Home"], run: () => goTo(0) },
    {
      name: "previous_turn",
      icons: ["prev", "prev"],
      keys: ["Shift+ArrowLeft", "PageUp"],
      run: previousTurn,
    },
    { name: "previous", icons: ["prev"], keys: ["ArrowLeft"], run: () => goTo(index() - 1) },
    { name: "next", icons: ["next"], keys: ["ArrowRight"], run: () => goTo(index() + 1) },
    { name: "next_turn", icons: ["next", "next"], keys: ["Shift+ArrowRight", "PageDown"], run: nextTurn },
    { name: "last", icons: ["last"], keys: ["End"], run: () => goTo(last) },
  ];
}

/**
 * Tells whether a key press belongs to the board, a field, a dialog or a browser shortcut.
 * @param {KeyboardEvent} event
 */
export function isTaken({ defaultPrevented, altKey, ctrlKey, metaKey, target }) {
  const owner =
    target instanceof Element && target.closest("dialog, select, textarea, input:not([type=range])");
  return defaultPrevented || altKey || ctrlKey || metaKey || Boolean(owner);
}

/**
 * @param {Cursor} cursor
 * @param {AbortSignal} signal Removes the key listener.
 */
export function createStepping(cursor, signal) {
  const moves = movesOf(cursor);
  const buttons = moves.map(({ name, icons, keys, run }) => {
    const label = t(`replay.${name}`);
    const attributes = { type: "button", class: "button", "data-replay": name, onclick: run };
    const hints = {
      "aria-label": label,
      "aria-keyshortcuts": keys.join(" "),
      title: `${label} (${t(`replay.${name}.key`)})`,
    };
    return el("button", { ...attributes, ...hints }, ...icons.map(icon));
  });
  const slider = el("input", { type: "range", min: 0, max: cursor.last, "aria-label": t("replay.moment") });
  slider.addEventListener("input", () => cursor.goTo(slider.valueAsNumber));

  /** @param {KeyboardEvent} event */
  function press(event) {
    const move = moves.find(({ keys }) => keys.includes(event.shiftKey ? `Shift+${event.key}` : event.key));
    if (!move || isTaken(event) || !buttons[2].offsetParent) return;
    event.preventDefault();
    move.run();
  }
  addEventListener("keydown", press, { signal });

  /**
   * @param {number} index
   * @param {string} event Says in words what led to the moment.
   */
  function show(index, event) {
    const turn = cursor.moments[index].view.turn_number;
    slider.valueAsNumber = index;
    slider.setAttribute("aria-valuetext", t("replay.position", { turn, event }));
    // A `disabled` button would lose the focus when the user steps to the end.
    for (const [place, button] of buttons.entries())
      button.setAttribute("aria-disabled", String(index === (place < moves.length / 2 ? 0 : cursor.last)));
  }

  return { slider, buttons: el("div", { class: "replay-steps" }, ...buttons), show };
}
