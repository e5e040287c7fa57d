"""Plays 3+2 by touch on a slowed phone against level 2, and measures how smoothly the table is drawn.

The person's side plays what level 1 would, and waits a moment before each decision as a person does.
"""

import argparse
import statistics
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import Page, sync_playwright

from app.computer import choose
from app.computer.bot.game import read_observation
from tests.browser.support import DEVICES, launch_chromium, seat_url
from tests.browser.table.driver import Player
from tests.support.matches import Match, ok
from tests.support.servers import Server

THINKING_MS = 900
# A frame is late if it takes more than one and a half of a display's sixtieths of a second.
LATE_MS = 25

_NOTE_FRAMES = """
window.gaps = [];
let last;
requestAnimationFrame(function note(now) {
  if (document.querySelector(".spotlight > *, .tokens > *")) gaps.push(now - last);
  last = now;
  requestAnimationFrame(note);
});
"""


def play(page: Page, match: Match, rng: Random) -> None:
    player = Player(page, "touch").connected()
    while True:
        page.locator(".table[data-mine]:not([data-pending]), .table[data-status=over]").wait_for()
        page.wait_for_timeout(THINKING_MS)
        if match.view()["status"] == "over":
            return
        player.do(choose(read_observation(ok(match.get("white", "observation"))), 1, rng))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.frames", description=__doc__)
    parser.add_argument("--slowdown", type=int, default=4, help="how many times slower the page's CPU is")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder))
        try:
            match = Match.start(server, computer=2, clock={"initial": 180, "increment": 2})
            page = launch_chromium(playwright).new_context(**DEVICES["phone"]).new_page()
            page.goto(seat_url(server.url, match.id, match.tokens["white"]))
            page.context.new_cdp_session(page).send(
                "Emulation.setCPUThrottlingRate", {"rate": arguments.slowdown}
            )
            page.evaluate(_NOTE_FRAMES + "0")
            play(page, match, Random(1))
            gaps, view = page.evaluate("gaps.filter(Boolean)"), match.view()
        finally:
            server.stop()
    print(f"{view['turn_number']} turns, {view['result']}")
    print(f"While the stage shows something: {1000 / statistics.mean(gaps):.1f} frames a second")
    print(f"{sum(gap > LATE_MS for gap in gaps) / len(gaps):.1%} of {len(gaps)} frames are late")
    print(f"The slowest took {max(gaps):.0f} ms")


if __name__ == "__main__":
    main()
