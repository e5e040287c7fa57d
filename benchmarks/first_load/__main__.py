"""Opens an invitation and a running game on slow 4G, in this checkout and in an earlier commit by turns."""

import argparse
import json
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from benchmarks.baseline import BASELINE, check_out
from tests.browser.support import DEVICES, launch_chromium, seat_url
from tests.support.matches import Match
from tests.support.servers import ROOT, UNSTAGED, Server

from .line import HOST, Line

CLOCK = {"initial": 600, "increment": 10}
INVITATION = {"terms shown": ".terms", "can be accepted": ".guest form button"}
TABLE = {"board takes a move": ".table[data-mine]", "socket answers": '.table[data-line="online"]'}

# This script notes the first frame that shows each selector, in milliseconds since the link was opened.
_WATCH = """{
  const wanted = %s;
  const reached = {};
  function look(resolve) {
    for (const [name, selector] of Object.entries(wanted))
      if (document.querySelector(selector)) reached[name] ??= performance.now();
    if (Object.keys(reached).length === Object.keys(wanted).length) resolve(reached);
    else requestAnimationFrame(() => look(resolve));
  }
  window.milestones = new Promise((resolve, reject) => {
    requestAnimationFrame(() => look(resolve));
    setTimeout(() => reject(new Error(`After 30 s only ${Object.keys(reached)}`)), 30_000);
  });
}"""


@contextmanager
def serving(commit: str | None) -> Iterator[tuple[Any, Line]]:
    """Starts a server of a commit, or of this checkout, and a slow line to that server."""
    with tempfile.TemporaryDirectory(prefix="gamble-chess-benchmark-") as folder:
        if commit:
            check_out(commit, Path(folder))
        server = Server(folder, command=UNSTAGED, cwd=Path(folder) if commit else ROOT)
        try:
            with Line(server.port).running() as line:
                yield server, line
        finally:
            server.kill()


def visit(phone: BrowserContext, line: Line, url: str, milestones: dict[str, str]) -> dict[str, float]:
    """Times a visit in a new tab, which has the cache of earlier visits but none of their connections."""
    with phone.new_page() as page:
        page.add_init_script(_WATCH % json.dumps(milestones))
        line.hang_up()
        before = line.down.bytes
        page.goto(url, wait_until="commit")
        seconds = {f"{name}, s": at / 1000 for name, at in page.evaluate("milestones").items()}
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.wait_for_load_state("networkidle")
        return seconds | {"KB": (line.down.bytes - before) / 1000}


def visits(browser: Browser, server: Any, line: Line) -> Iterator[tuple[str, dict[str, float]]]:
    site = f"http://{HOST}:{line.port}"
    link = f"{site}/g/{Match.invite(server, color='black', clock=CLOCK).id}"
    with browser.new_context(locale="de", **DEVICES["phone"]) as phone:
        yield "invitation, empty cache", visit(phone, line, link, INVITATION)
        yield "invitation, second visit", visit(phone, line, link, INVITATION)
        with phone.new_page() as page:
            page.goto(link)
            page.click(INVITATION["can be accepted"])
            page.wait_for_selector(TABLE["socket answers"])
        yield "game accepted there, second visit", visit(phone, line, link, TABLE)

    match = Match.start(server, clock=CLOCK)
    with browser.new_context(locale="de", **DEVICES["phone"]) as phone:
        link = seat_url(site, match.id, match.tokens["white"])
        yield "game by private link, empty cache", visit(phone, line, link, TABLE)
        yield "game by private link, second visit", visit(phone, line, link, TABLE)


def summary(what: str, values: list[float]) -> str:
    if what.endswith(", s"):
        return f"{statistics.median(values):.2f} ({min(values):.2f}–{max(values):.2f})"
    return f"{statistics.median(values):.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.first_load", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--baseline", default=BASELINE, help="the commit to compare with")
    arguments = parser.parse_args()

    measured: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        sides = {
            commit or "now": stack.enter_context(serving(commit)) for commit in (None, arguments.baseline)
        }
        browser = stack.enter_context(launch_chromium(stack.enter_context(sync_playwright())))
        for server, _ in sides.values():
            # A first visit warms up the server and the browser.
            with browser.new_page(locale="de") as page:
                page.goto(Match.invite(server).url, wait_until="networkidle")
        for _round in range(arguments.rounds):
            for side, (server, line) in sides.items():
                for name, figures in visits(browser, server, line):
                    for what, value in figures.items():
                        measured[name, what][side].append(value)

    print(f"| visit | | {' | '.join(sides)} |\n|---|---|---|---|")
    for (name, what), values in measured.items():
        print(f"| {name} | {what} | {' | '.join(summary(what, values[side]) for side in sides)} |")


if __name__ == "__main__":
    main()
