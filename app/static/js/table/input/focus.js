/** Keeps a keyboard player's focus on the decision while the controls are replaced around it. */

const TAKES_FOCUS =
  ".promotion:not([hidden]) button, .answers .primary, .answers .money, .hand.open .card, .answers [data-action^=take], .answers button";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function createFocusKeeper(root, signal) {
  let usingKeys = false;
  addEventListener("keydown", () => (usingKeys = true), { signal, capture: true });
  addEventListener("pointerdown", () => (usingKeys = false), { signal, capture: true });

  /** Tries the selectors one by one, so that their order counts and not the document's. */
  const firstControl = () =>
    TAKES_FOCUS.split(", ")
      .map((selector) => root.querySelector(selector))
      .find(Boolean);

  /**
   * Draws the table, and then restores the focus.
   * @param {() => void} draw
   * @param {{newQuestion: boolean, board?: () => void}} state Pass `board` if the answer lies there.
   */
  return function drawKeepingFocus(draw, { newQuestion, board }) {
    const before = document.activeElement;
    draw();
    const name = before?.getAttribute("data-action");
    const twin = name && !before?.isConnected && document.querySelector(`[data-action="${name}"]`);
    const atPlay =
      !before?.isConnected ||
      before === document.body ||
      (before.closest(".board-area, .seat, .console") && !before.closest(".sheet"));
    const free = usingKeys && atPlay && !document.querySelector("dialog[open]");
    const buyingOn = twin && name.startsWith("buy:") && root.querySelector(".shop.open");

    if (twin instanceof HTMLElement && (!newQuestion || buyingOn)) twin.focus({ preventScroll: true });
    else if (!free || (!newQuestion && before?.isConnected)) return;
    else if (!board) /** @type {HTMLElement | undefined} */ (firstControl())?.focus({ preventScroll: true });
    else if (!document.activeElement?.closest(".board-controls")) board();
  };
}
