"""Provides Chromium, the devices that the tests use, and checks that hold for every page."""

from functools import cache
from pathlib import Path

from scripts.programs import chromium_path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# Browsers do not trust this name as they trust localhost, so it stands for a laptop on a home network.
LAN_HOST = "laptop.test"
# This name for the local machine passes for an address on the internet.
PUBLIC_HOST = "chess.example"
PATIENCE_MS = 30_000
# Matches the console's error for any request that a stopped server refuses or cuts off.
SERVER_GONE = "net::ERR_(FAILED|CONNECTION_|EMPTY_RESPONSE|CONTENT_LENGTH)|WebSocket connection"

# The page ignores a press that follows a change too closely. Tests would have to wait after every step,
# so their presses are dated as if they had.
UNHURRIED = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return get.call(this) + 5000; } });
}"""

# Notes the pitches of all sounds, across a change of page too.
NOTE_PITCHES = """
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, when) {
  sessionStorage.pitches = `${sessionStorage.pitches ?? ""} ${value}`;
  return set.call(this, value, when);
};"""
# Counts the start sounds by 523 Hz, a pitch that no other sound has.
STARTS_HEARD = "count => (sessionStorage.pitches?.match(/ 523\\b/g) ?? []).length === count"

_TOUCH = {"has_touch": True, "is_mobile": True}
DEVICES = {
    "desktop": {"viewport": {"width": 1440, "height": 900}},
    "phone": {"viewport": {"width": 390, "height": 844}, **_TOUCH},
    "narrow": {"viewport": {"width": 320, "height": 568}, **_TOUCH},
    "landscape": {"viewport": {"width": 844, "height": 390}, **_TOUCH},
}


_UNWANTED_FEATURES = (
    # The browser's own toolbar, which nobody sees, costs more CPU than the page in each context.
    *("InitialWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIReloadButton"),
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's, so it repeats what tests rely on.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "DestroyProfileOnBrowserClose"),
    *("AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
    "Translate",
)


def launch_chromium(playwright, *, light=False):
    names = ", ".join(f"MAP {host} 127.0.0.1" for host in (LAN_HOST, PUBLIC_HOST))
    arguments = [f"--host-resolver-rules={names}", "--no-proxy-server", "--disable-gpu"]
    arguments.append(f"--disable-features={','.join(_UNWANTED_FEATURES)}")
    path, channel = chromium_path(light=light), None if light else "chromium"
    return playwright.chromium.launch(executable_path=path, channel=channel, args=arguments)


def seat_url(base_url, game_id, token):
    return f"{base_url}/g/{game_id}#seat={token}"


@cache
def _axe_source():
    return AXE.read_text("utf-8")


def assert_accessible(page):
    """Asserts that axe finds no violation on the page as it stands."""
    if not page.evaluate("'axe' in window"):
        # The source is evaluated, because the page's CSP would refuse a script element.
        page.evaluate(_axe_source() + ";0")
    violations = page.evaluate(
        "axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)"
    )
    found = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not found, "\n".join(found)


def assert_fits_width(page):
    """Asserts that the page does not scroll sideways."""
    needed = page.evaluate("document.documentElement.scrollWidth")
    assert needed <= page.viewport_size["width"], f"the page is {needed} px wide"
