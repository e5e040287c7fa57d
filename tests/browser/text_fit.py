"""Finds text that is cut off, spills out of its button or the window, or lies on other text or a control."""

SIZES = [
    (320, 568),
    (375, 553),
    (390, 844),
    (568, 320),
    (844, 390),
    (768, 1024),
    (1040, 560),
    (1440, 900),
    (2560, 1440),
]
# This is what remains of a window of 1280 by 1024 at 400% zoom.
ZOOMED = (320, 256)

_FAULTS = """async () => {
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  const faults = [], pieces = [];
  const name = (node) => `<${node.localName} ${node.className}> "${node.textContent.trim().slice(0, 50)}"`;
  const beyond = (box, outer, axis) => axis === "x"
    ? box.left < outer.left - 1 || box.right > outer.right + 1
    : box.top < outer.top - 1 || box.bottom > outer.bottom + 1;
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  const once = (read, known = new Map()) => (node) =>
    known.get(node) ?? known.set(node, read(node)).get(node);
  const layoutOf = once((node) => {
    const { overflowX, overflowY, textOverflow, position, clipPath } = getComputedStyle(node);
    const style = { overflowX, overflowY, textOverflow, position, clipPath };
    return { style, outer: node.getBoundingClientRect(), control: node.matches("button, .button") };
  });

  /** Returns the part of a box that scrolling leaves in sight, and reports what is cut off for good. */
  function visiblePart(box, element, report) {
    const scrolls = {};
    for (let node = element; node && node !== document.body; node = node.parentElement) {
      const { style, outer, control } = layoutOf(node);
      const axes = [["x", style.overflowX, "left", "right"], ["y", style.overflowY, "top", "bottom"]];
      for (const [axis, overflow, from, to] of axes) {
        if (overflow === "visible" && !control) continue;
        scrolls[axis] ||= overflow === "auto" || overflow === "scroll";
        // A name may end in an ellipsis if its title has the rest.
        const shortened = style.textOverflow === "ellipsis" && node.title;
        if (!scrolls[axis] && !shortened && beyond(box, outer, axis))
          report(`cut off by <${node.localName} ${node.className}>`);
        box = { ...box, [from]: Math.max(box[from], outer[from]), [to]: Math.min(box[to], outer[to]) };
      }
      if (box.right <= box.left || box.bottom <= box.top) return undefined;
      if (style.position === "fixed") break;
    }
    if (beyond(box, { left: 0, right: document.documentElement.clientWidth }, "x"))
      report("outside the window");
    return box;
  }

  function isShown(element) {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    for (let node = element; node; node = node.parentElement)
      if (layoutOf(node).style.clipPath === "inset(50%)") return false;
    return true;
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode, element = text.parentElement;
    // The stage's pictures pass over the table on purpose.
    const isApart = element.closest("svg, select, textarea, .tokens, .spotlight");
    if (!text.data.trim() || isApart || !isShown(element)) continue;
    range.selectNodeContents(text);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A font's box is taller than its letters.
      const letters = { left, right, top: top + height * 0.22, bottom: bottom - height * 0.18 };
      const box = visiblePart(letters, element, (fault) => faults.push(`${name(element)} is ${fault}`));
      if (box) pieces.push({ element, box });
    }
  }
  const solid = ".button:not(.quiet), input:not([type=radio]), textarea, .board-area, .chart";
  const boxOf = (node) => visiblePart(node.getBoundingClientRect().toJSON(), node.parentElement, () => {});
  const controls = [...root.querySelectorAll(solid)]
    .filter(isShown)
    .map((element) => ({ element, box: boxOf(element) }))
    .filter(({ box }) => box);
  pieces.forEach((one, index) => {
    for (const other of [...pieces.slice(index + 1), ...controls])
      if (meet(one.box, other.box) && !other.element.contains(one.element))
        faults.push(`${name(one.element)} overlaps ${name(other.element)}`);
  });
  return [...new Set(faults)];
}"""


def text_faults(page):
    """Lists the faults of the page as it stands, or of its topmost dialog."""
    return page.evaluate(_FAULTS)


def assert_text_fits(page, sizes=SIZES, also=lambda page: []):
    """Checks the text at each window size, then restores the size. `also` returns more faults."""
    own, faults = page.viewport_size, []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}x{height}: {fault}" for fault in (*text_faults(page), *also(page))]
    page.set_viewport_size(own)
    assert not faults, "\n".join(faults)


def set_font_size(page, pixels):
    """Sets the default font size, as a user does in Chromium's settings."""
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
