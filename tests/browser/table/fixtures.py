"""Seats players at a table, and provides a connection to the server that can be made to fail."""

import json

from tests.browser.modules import import_module
from tests.browser.support import seat_url
from tests.browser.table.driver import Player
from tests.support.diagrams import position

MIDDLE_GAME = position(
    """
    . . r . k . . .
    . p . . p p . .
    . . n . . . . .
    . . . p . . b .
    . . . . P . . .
    . . N . . . . .
    . P . . . P P .
    . . . R K . . .
    """,
    white={"money": 9, "reserve": "PPNB", "captured": "PB", "hand": [3, 7, 10]},
    black={"money": 4, "reserve": "PR", "captured": "PPN", "hand": [2, 8]},
    traitor=("d4", "white", 3),
    discards=[1, 5, 5, 9],
)


def sit(open_page, match, color, hands="mouse", *, before_load=lambda page: None, **options):
    """Opens the table in a browser of its own. Without a colour, the visitor is a spectator."""
    page = open_page(**{"device": "phone" if hands == "touch" else "desktop", **options})
    before_load(page)
    page.goto(seat_url(match.server.url, match.id, match.tokens[color]) if color else match.url)
    return Player(page, hands).connected()


def share_device(player, match):
    """Gives White's browser the black seat too."""
    import_module(player.page, "storage/seats.js").evaluate(
        "(seats, [id, otherToken]) => seats.saveSeat({ ...seats.seatFor(id), otherToken })",
        [match.id, match.tokens["black"]],
    )
    player.page.reload()
    player.connected()


def arrange(match, player, *arguments, chance="", **details):
    match.arrange(position(*arguments, **details))
    match.script(chance)
    catch_up(match, player)


def catch_up(match, player):
    player.page.locator(f'.table[data-version="{match.view()["version"]}"]').wait_for()


def kinds_of(match, kind):
    return [event for event in match.events() if event["type"] == kind]


class Line:
    """Stands between a page's socket and the server, and can drop frames without closing the socket."""

    def __init__(self):
        self.swallow_sent = self.swallow_received = lambda frame: False
        self.sent = []

    def install(self, page):
        page.route_web_socket("**/ws", self._connect)

    def cut(self):
        self.swallow_sent = self.swallow_received = lambda frame: True

    def hold_actions(self):
        self.swallow_sent = lambda frame: frame["type"] == "action"

    def mend(self):
        self.swallow_sent = self.swallow_received = lambda frame: False

    def _connect(self, browser_side):
        server_side = browser_side.connect_to_server()

        def from_browser(text):
            self.sent.append(json.loads(text))
            if not self.swallow_sent(self.sent[-1]):
                server_side.send(text)

        def from_server(text):
            if not self.swallow_received(json.loads(text)):
                browser_side.send(text)

        browser_side.on_message(from_browser)
        server_side.on_message(from_server)
