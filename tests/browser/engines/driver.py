"""Drives a page in Firefox or WebKit as a person would. Elements are named by CSS selectors."""

import base64

from tests.browser.answers import WATCH_QUESTIONS
from tests.browser.support import DEVICES, UNHURRIED
from tests.browser.table.driver import selectors_for
from tests.support.servers import wait_until

# WebDriver has no script that runs before the page's own, so this one runs before each of ours.
_PREPARE = f"""
if (!window.errors) {{
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(`CSP: ${{event.blockedURI}}`));
  {UNHURRIED}
  {WATCH_QUESTIONS}
}}"""

_UNCOVERED_CENTRE = """(selector) => {
  const node = document.querySelector(selector);
  if (!node || node.disabled) return null;
  node.scrollIntoView({ block: "nearest" });
  const box = node.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return node.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}"""

_SHARE_OF_COLOR = """async (screenshot, selector, color) => {
  const bytes = Uint8Array.from(atob(screenshot), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes], { type: "image/png" }));
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.drawImage(picture, -Math.round(x), -Math.round(y));
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  let found = 0;
  for (let at = 0; at < data.length; at += 4)
    found += color.every((channel, index) => Math.abs(data[at + index] - channel) < 4);
  return found / (data.length / 4);
}"""


class Page:
    def __init__(self, send):
        self._send = send
        self._pointer = "mouse"

    def goto(self, url):
        self._send("Navigate", url=url)
        self.assert_no_errors()

    def evaluate(self, function, *arguments):
        script = f"{_PREPARE}; return ({function})(...arguments)"
        return self._send("ExecuteScript", script=script, args=arguments)

    def assert_no_errors(self):
        assert self.evaluate("() => errors") == []

    def use_device(self, name, *, touch=True):
        """Takes a size from DEVICES. Firefox gets real touches; WebKitGTK turns them into mouse events."""
        self._pointer = "touch" if touch and DEVICES[name].get("has_touch") else "mouse"
        size = DEVICES[name]["viewport"]
        frame = self.evaluate("() => ({width: outerWidth - innerWidth, height: outerHeight - innerHeight})")
        self._send("SetWindowRect", **{side: size[side] + frame[side] for side in size})
        wait_until(lambda: self.evaluate("() => ({width: innerWidth, height: innerHeight})") == size)
        # The page hears of the new size in its next frame.
        self.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def shows(self, selector):
        return self.evaluate("(s) => Boolean(document.querySelector(s)?.getClientRects().length)", selector)

    def wait_for(self, selector):
        wait_until(lambda: self.shows(selector))

    def text(self, selector):
        self.wait_for(selector)
        return self.evaluate("(s) => document.querySelector(s).textContent", selector)

    def press(self, selector):
        self.press_at(**wait_until(lambda: self.evaluate(_UNCOVERED_CENTRE, selector)))

    def press_at(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        pointer = {"type": "pointer", "id": self._pointer, "parameters": {"pointerType": self._pointer}}
        self._send("PerformActions", actions=[pointer | {"actions": steps}])
        wait_until(lambda: self.evaluate("() => !questions.size"))

    def do(self, *actions):
        """Makes actions of the game at the table, and waits for each answer."""
        for action in actions:
            self.wait_for(".table[data-mine]:not([data-pending])")
            version = self.evaluate("() => document.querySelector('.table').dataset.version")
            for selector in selectors_for(action, self.shows):
                if not self.shows(f'{selector}[aria-pressed="true"]'):
                    self.press(selector)
            if self.shows('[data-action="anyway"]'):
                self.press('[data-action="anyway"]')
            self.wait_for(f'.table:not([data-version="{version}"])')

    def screenshot(self):
        """Returns the bytes of a PNG file."""
        return base64.b64decode(self._send("TakeScreenshot"))

    def share_of_color(self, selector, color):
        """Returns how much of the element's box has the colour `#rrggbb` on the screen, from 0 to 1."""
        channels = list(bytes.fromhex(color[1:]))
        return self.evaluate(_SHARE_OF_COLOR, self._send("TakeScreenshot"), selector, channels)
