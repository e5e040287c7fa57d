"""Plays 3+2 by touch on a slowed phone against level 2, and counts the frames that the table drops.

The person's side plays what level 1 would, and waits a moment before each decision as a person does.
"""

import argparse
import json
import tempfile
from collections import Counter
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
FRAMES_A_SECOND = 60


def play(page: Page, match: Match, turns: int) -> None:
    player, rng = Player(page, "touch").connected(), Random(1)
    while True:
        page.locator(".table[data-mine]:not([data-pending]), .table[data-status=over]").wait_for()
        page.wait_for_timeout(THINKING_MS)
        view = match.view()
        if view["status"] == "over" or view["turn_number"] > turns:
            return
        player.do(choose(read_observation(ok(match.get("white", "observation"))), 1, rng))


def frames_in(trace: bytes) -> Counter[str]:
    """Counts the frames that had something new to show, by what became of them."""
    events = json.loads(trace)["traceEvents"]
    kinds = Counter({"drawn": sum(event["name"] == "DrawFrame" for event in events)})
    for event in events:
        if event["name"] == "DroppedFrame":
            kinds["partial" if event["args"]["hasPartialUpdate"] else "dropped"] += 1
    return kinds


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.frames", description=__doc__)
    parser.add_argument("--slowdown", type=int, default=4, help="how many times slower the page's CPU is")
    parser.add_argument("--turns", type=int, default=30)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = Server(Path(folder)), launch_chromium(playwright)
        try:
            match = Match.start(server, computer=2, clock={"initial": 180, "increment": 2})
            page = browser.new_context(**DEVICES["phone"]).new_page()
            page.goto(seat_url(server.url, match.id, match.tokens["white"]))
            page.context.new_cdp_session(page).send(
                "Emulation.setCPUThrottlingRate", {"rate": arguments.slowdown}
            )
            browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.frame"])
            play(page, match, arguments.turns)
            frames = frames_in(browser.stop_tracing())
        finally:
            server.stop()
    due = frames["drawn"] + frames["dropped"]
    rate, partial = FRAMES_A_SECOND * frames["drawn"] / due, frames["partial"] / due
    print(f"{rate:.1f} frames a second while something moves, over {due} frames")
    print(f"In {partial:.1%} of them the stage moved on, while the script's changes came later")


if __name__ == "__main__":
    main()
