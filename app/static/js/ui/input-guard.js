/**
 * Drops a press that was not meant for the control that it hit. For a moment after a control has appeared
 * or moved, it ignores:
 * - a second press in the same place, or a second Enter;
 * - a press where another control has just been, or where the mouse was resting, unless the person's
 *   own last press caused the change.
 * Aiming at a new control is never delayed, except that one with `data-guard-ms` ignores every press
 * for that long.
 */

const CONTROLS = "button:not([data-spot]), a[href], summary, [role=grid]";
const GUARD_MS = 450;
const SAME_PLACE_PX = 44;
/** A change that follows a press this closely counts as its result. */
const RESPONSE_MS = 1000;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{since: number, expected: boolean, replaced: DOMRect[], mouse?: Point}} Appearance
 */

/**
 * Controls are kept by name, so that one which is rebuilt unchanged does not count as new.
 * @type {Map<string, {control: HTMLElement, box: DOMRect, appearance: Appearance}>}
 */
let visible = new Map();
/** @type {{lastRelease?: Point, mouse?: Point, activatedAt?: number, navigatedAt?: number}} */
const input = {};
/** This describes the press in progress. */
let down = { time: 0, stray: false };
let frame = 0;
let scrolled = false;
let measuredAt = scrollY;

/** @param {MouseEvent} event */
const pointOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

/** @type {(a: Point, b?: Point) => boolean} */
const near = (a, b) => b !== undefined && Math.hypot(a.x - b.x, a.y - b.y) < SAME_PLACE_PX;

/** Notes which controls have appeared or moved since the last call. */
function measure() {
  cancelAnimationFrame(frame);
  frame = 0;
  // A scroll's event comes only with the next frame, which a press can precede.
  scrolled ||= scrollY !== measuredAt;
  measuredAt = scrollY;
  const before = visible;
  const since = performance.now();
  const expected = since - (input.activatedAt ?? -RESPONSE_MS) < RESPONSE_MS;
  /** @type {Appearance} */
  const appearance = { since, expected, replaced: [], mouse: input.mouse };
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  visible = new Map();
  // The dialog itself comes last, and stands for its backdrop.
  const controls = [...(dialog ?? document).querySelectorAll(CONTROLS), ...(dialog ? [dialog] : [])];
  for (const control of /** @type {HTMLElement[]} */ (controls)) {
    const box = control.getBoundingClientRect();
    if (box.width === 0) continue;
    const purpose = control.dataset.action ?? control.getAttribute("aria-label") ?? control.textContent;
    // "Save and roll" and the "Roll" that follows a saving are two buttons, though they share an action.
    const label = control.matches(".button") ? `${purpose} ${control.textContent}` : purpose;
    let name = `${dialog?.getAttribute("aria-labelledby")} ${control === dialog ? "" : label}`;
    while (visible.has(name)) name += "+";
    const old = before.get(name);
    const stayed = old && (scrolled || near(box, old.box));
    if (stayed) before.delete(name);
    visible.set(name, { control, box, appearance: stayed ? old.appearance : appearance });
  }
  appearance.replaced = [...before.values()].map(({ box }) => box);
  scrolled = false;
}

function measureSoon() {
  frame ||= requestAnimationFrame(measure);
}

/** @param {Event} event */
function hitBy({ target }) {
  if (frame) measure();
  return [...visible.values()].find(({ control }) => target instanceof Node && control.contains(target));
}

/**
 * @param {Event} event
 * @param {Point} [press] A key press has no point.
 */
function isStray(event, press) {
  const hit = hitBy(event);
  if (!hit) return false;
  const { since, expected, replaced, mouse } = hit.appearance;
  const age = event.timeStamp - since;
  const pageUsed = (input.activatedAt ?? input.navigatedAt) !== undefined;
  if (pageUsed && age < Number(hit.control.dataset.guardMs)) return true;
  if (age >= GUARD_MS) return false;
  if (!press) return pageUsed && (input.navigatedAt ?? since) <= since;
  if (near(press, input.lastRelease)) return true;
  const { x, y } = press;
  const meantForAnother = replaced.some(
    (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
  );
  return !expected && (meantForAnother || near(press, mouse));
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @type {<K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) => void} */
const listen = (type, listener) => addEventListener(type, listener, { capture: true });

listen("pointerdown", (event) => {
  down = { stray: isStray(event, pointOf(event)), time: performance.now() };
  input.activatedAt = event.timeStamp;
  if (down.stray) drop(event);
});
listen("pointerup", (event) => {
  input.lastRelease = pointOf(event);
  input.activatedAt = event.timeStamp;
});
listen("pointermove", (event) => {
  input.mouse = event.pointerType === "mouse" ? pointOf(event) : undefined;
});
listen("click", (event) => {
  const hit = hitBy(event);
  if (!hit) return;
  const { since } = hit.appearance;
  // The browser's count of clicks also reaches across a change of page.
  const doubled = event.detail > 1 && event.timeStamp - since < GUARD_MS;
  if (event.detail > 0 && (down.stray || since > down.time || doubled)) drop(event);
  // Whoever has pressed a control has seen it, and may press it again at once.
  else hit.appearance = { ...hit.appearance, since: Number.NEGATIVE_INFINITY };
});
// Firefox clicks when Space is released, even if its keydown was dropped.
listen("keyup", (event) => event.key === " " && down.stray && drop(event));
listen("keydown", (event) => {
  const activates = event.key === "Enter" || event.key === " ";
  down.stray = activates && isStray(event);
  if (down.stray) drop(event);
  input[activates ? "activatedAt" : "navigatedAt"] = event.timeStamp;
});
for (const type of /** @type {const} */ (["scroll", "resize"])) {
  listen(type, () => {
    scrolled = true;
    measureSoon();
  });
}
new MutationObserver(measureSoon).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["class", "hidden", "open"],
});
measure();
