"""Starts one Chromium for all browser tests. Any console error, page error or CSP violation fails a test."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import answers
from tests.browser.support import DEVICES, PATIENCE_MS, UNHURRIED, launch_chromium

REPORT_CSP_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`));
"""

# With `stopped_time`, the page's time passes only when a test adds to `window.now`.
STOPPED_TIME = """
window.now = 10_000;
performance.now = () => now;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
"""

# With `--lag`, what a page's scripts send leaves late, and what they receive arrives late.
LAG = """(ms) => {
  // The timer is bound now, because a test may replace the page's timers.
  const later = setTimeout.bind(window);
  const pause = () => new Promise((resolve) => later(resolve, ms));
  const request = fetch;
  window.fetch = (...given) => pause().then(() => request(...given)).finally(pause);
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      const delayed = new WeakSet();
      const delay = (event) => {
        if (delayed.has(event)) return;
        event.stopImmediatePropagation();
        const copy = new event.constructor(event.type, event);
        delayed.add(copy);
        later(() => this.dispatchEvent(copy), ms);
      };
      for (const type of ["message", "close"]) this.addEventListener(type, delay);
    }
    send(text) {
      later(() => this.readyState === WebSocket.OPEN && super.send(text), ms);
    }
  };
}"""


# A session scope would keep Playwright's event loop running, and later tests could not run their own.
@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as started, pytest.MonkeyPatch.context() as patches:
        answers.make_steps_wait(patches)
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    with launch_chromium(playwright, light=True) as chromium:
        yield chromium


@pytest.fixture
def expected_errors():
    """Lists regular expressions for the console errors that a test provokes on purpose."""
    # A page that has lost its socket polls /healthz until the server answers.
    return [r"/healthz\)$"]


@pytest.fixture
def open_page(browser, expected_errors, pytestconfig):
    """Opens a page in a new context, which shares nothing with the others, like another person's browser."""
    contexts, errors = [], []

    def note_console(message):
        if message.type == "error":
            errors.append(f"{message.text} ({message.location.get('url')})")

    def open_(
        url=None, *, device="desktop", locale="en-US", theme="light", stopped_time=False, lag=0, **options
    ):
        # The service worker would hide requests from `page.route`.
        defaults = {"reduced_motion": "reduce", "service_workers": "block", **DEVICES[device]}
        context = browser.new_context(locale=locale, color_scheme=theme, **defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.add_init_script(STOPPED_TIME if stopped_time else UNHURRIED)
        if lag := lag or pytestconfig.getoption("lag"):
            context.add_init_script(f"({LAG})({lag})")
        answers.watch(context)
        context.on("console", note_console)
        context.on("weberror", lambda failure: errors.append(f"{failure.error} {failure.error.stack}"))
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    yield open_
    unexpected = [error for error in errors if not any(re.search(known, error) for known in expected_errors)]
    for context in contexts:
        context.close()
    assert not unexpected, "\n".join(unexpected)
