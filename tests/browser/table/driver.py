"""Makes any action of the game at the table, as a person would: by mouse, by touch or by keyboard."""

import itertools
import re
import time

from playwright.sync_api import expect

MOST_TAB_STOPS = 60
IS_IN_CLOSED_MENU = "node => Boolean(node.closest('.menu:not(.shown)'))"
KEY_TOWARDS = """node => !node.contains(document.activeElement)
  && (node.compareDocumentPosition(document.activeElement) & 4 ? "Shift+Tab" : "Tab")"""


class Player:
    def __init__(self, page, hands="mouse", within=":root"):
        """A page may hold several tables. `within` then selects the element that has this player's."""
        self.page = page
        self.hands = hands
        self.find = page.locator(within).locator
        self.table = self.find(".table")
        self.status = self.find(".status")
        self.help = self.find(".help")

    def control(self, action):
        return self.find(f'[data-action="{action}"]')

    def square(self, name):
        return self.find(f'[data-square="{name}"]')

    def piece(self, square):
        """Locates the piece that is drawn on a square. Its `data-piece` holds its letter."""
        return self.find(f'.board [data-at="{square}"]')

    def marked(self, kind):
        marks = self.find(f".board .mark-{kind}")
        return sorted(marks.evaluate_all("marks => marks.map(mark => mark.dataset.on)"))

    def seat(self, color):
        return self.find(f'.seat[data-color="{color}"]')

    def connected(self):
        expect(self.table).to_have_attribute("data-line", "online")
        return self

    def asked(self, decision):
        expect(self.find(f'.table[data-mine][data-decision="{decision}"]')).to_be_visible()

    def press(self, locator):
        """Presses a control, and opens the menu first if the control is in it."""
        if locator.evaluate(IS_IN_CLOSED_MENU):
            self.press(self.control("menu"))
        if self.hands == "keyboard":
            self._reach(locator)
            self.page.keyboard.press("Enter")
        elif self.hands == "touch":
            locator.tap()
        else:
            locator.click()

    def confirm(self, label):
        self.press(self.page.get_by_role("dialog").get_by_role("button", name=label, exact=True))

    def change_setting(self, name, value=None):
        """Toggles a setting, or gives it the value."""
        self.press(self.control("settings"))
        self.page.locator(f'dialog [name="{name}"]' + (f'[value="{value}"]' if value else "")).click()
        self.page.locator(".dialog-close").click()

    def begin(self, action):
        """Makes the action without waiting for its answer."""
        for selector in selectors_for(action, lambda selector: self.find(selector).count()):
            locator = self.find(selector).first
            if locator.get_attribute("aria-pressed") != "true":
                self.press(locator)

    def do(self, *actions):
        for action in actions:
            ready = self.find(".table[data-mine]:not([data-pending])")
            version = ready.get_attribute("data-version")
            self.begin(action)
            if self.control("anyway").count():
                self.press(self.control("anyway"))
            expect(self.table).not_to_have_attribute("data-version", version)

    def drag(self, origin, target, on_the_way=lambda: None):
        start, end = centre(origin), centre(target)
        if self.hands == "mouse":
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=3)
            on_the_way()
            self.page.mouse.up()
            return
        screen = self.page.context.new_cdp_session(self.page)
        halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        # The touches are dated 16 ms apart, so that they make a flick however slow the machine is.
        times = itertools.count(time.time(), 0.016)

        def touch(kind, *places):
            points = [{"x": x, "y": y} for x, y in places]
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": next(times)}
            )

        touch("touchStart", start)
        touch("touchMove", halfway)
        touch("touchMove", end)
        on_the_way()
        touch("touchEnd")

    def _reach(self, locator):
        """Moves the focus to a control with keys alone: Tab between controls, arrows on the board."""
        square = locator.get_attribute("data-square")
        goal = self.find(".squares") if square else locator
        for _ in range(MOST_TAB_STOPS):
            if not (key := goal.evaluate(KEY_TOWARDS)):
                break
            self.page.keyboard.press(key)
        if square:
            here, there = centre(self.page.locator(":focus")), centre(locator)
            size = locator.bounding_box()["width"]
            for axis, keys in enumerate((("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown"))):
                steps = round((there[axis] - here[axis]) / size)
                for _ in range(abs(steps)):
                    self.page.keyboard.press(keys[steps > 0])
        expect(locator).to_be_focused()


def selectors_for(action, shows):
    """Lists what to press for an action, in order. `shows` tells whether a selector is on the page."""
    verb, _, argument = action.partition(":")
    square = '[data-square="{}"]'.format
    control, skip = f'[data-action="{action}"]', '[data-action="skip"]'
    if move := re.fullmatch(r"([a-h]\d)([a-h]\d)", action):
        return [square(move[1]), square(move[2])]
    if "@" in action:
        return [f'[data-reserve="{action[0]}"]', square(action[2:])]
    if action.startswith("Tx"):
        return ["[data-traitor]", square(action[2:])]
    if action.startswith("T"):
        return ["[data-traitor]", f'[data-point="{action[1:]}"]']
    if verb == "withdraw" and not shows(control):
        return [square(argument), control]
    if verb == "discard" and shows(control):
        return [control]
    if verb == "play" and shows('.table[data-decision="trade"]'):
        return [f'[data-held="{argument}"]', control]
    if verb in ("play", "discard"):
        return [f'[data-card="{argument}"]', control]
    if action == "pass" and shows(skip):
        return [skip, f':is({control}, [data-action="anyway"])']
    return [control]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
