"""Chromium, the devices that the tests use, and checks that hold for every page."""

import os
import shutil
from functools import cache
from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# A name for this machine that browsers do not trust as they trust localhost: a laptop on a home network.
LAN_HOST = "laptop.test"
PATIENCE_MS = 30_000

_TOUCH = {"has_touch": True, "is_mobile": True}
DEVICES = {
    "desktop": {"viewport": {"width": 1440, "height": 900}},
    "phone": {"viewport": {"width": 390, "height": 844}, **_TOUCH},
    "narrow": {"viewport": {"width": 320, "height": 568}, **_TOUCH},
    "landscape": {"viewport": {"width": 844, "height": 390}, **_TOUCH},
}


def chromium_path():
    """The configured Chromium or the one on PATH; None stands for Playwright's own."""
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("GAMBLE_CHESS_TEST_CHROMIUM") or next(filter(None, on_path), None)


def launch_chromium(playwright):
    arguments = [f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=chromium_path(), args=arguments)


def seat_url(base_url, game_id, token):
    return f"{base_url}/g/{game_id}#seat={token}"


@cache
def _axe_source():
    return AXE.read_text("utf-8")


def assert_accessible(page):
    """axe finds no violation on the page as it stands."""
    if not page.evaluate("'axe' in window"):
        # Evaluated, because the page's CSP would refuse a script element.
        page.evaluate(_axe_source() + ";0")
    violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
    found = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not found, "\n".join(found)


def assert_fits_width(page):
    """The page does not scroll sideways."""
    needed = page.evaluate("document.documentElement.scrollWidth")
    assert needed <= page.viewport_size["width"], f"the page is {needed} px wide"
