"""The linter refuses what the oldest supported browsers lack, and older browsers show a notice."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.servers import ROOT

TOO_NEW = {
    "css": [
        "a { b { top: 0 } }",
        "a:has(b) { top: 0 }",
        "a { color: light-dark(red, blue) }",
        "a { color: color-mix(in srgb, red, blue) }",
        "a { user-select: none }",
        "@media (width < 3px) { a { top: 0 } }",
    ],
    "js": [
        "Object.groupBy(list, key);",
        "new Intl.Segmenter();",
        "requestIdleCallback(work);",
        "node.ariaBusy = 'true';",
        "node.closest(':has(a)');",
        "matchMedia('(width < 3px)');",
        "text.match(/(?<=a)b/);",
        "el('div', { popover: true });",
    ],
}


# The test needs Node, which the `browser` mark also stands for.
@pytest.mark.browser
@pytest.mark.parametrize("kind", TOO_NEW)
def test_the_linter_refuses_newer_features(kind):
    command = [
        "node_modules/.bin/eslint",
        "--format=json",
        "--stdin",
        f"--stdin-filename=app/static/new.{kind}",
    ]
    report = subprocess.run(command, input="\n".join(TOO_NEW[kind]), cwd=ROOT, capture_output=True, text=True)
    refused = {message["line"] for message in json.loads(report.stdout)[0]["messages"]}
    assert [line for number, line in enumerate(TOO_NEW[kind], 1) if number not in refused] == []


@pytest.mark.parametrize(
    ("locale", "words"), [("en-US", "browser is too old"), ("de-DE", "Browser ist zu alt")]
)
def test_an_older_browser_is_told_so_at_the_table(server, open_page, locale, words):
    def as_if_unknown(route):
        sheet = route.fetch()
        route.fulfill(response=sheet, body=sheet.text().replace("animation-composition", "unknown-property"))

    page = open_page(device="phone", locale=locale)
    page.route("**/*frame.css", as_if_unknown)
    page.goto(server.match().url)
    page.locator(".table").wait_for()
    expect(page.get_by_text(words)).to_be_in_viewport(ratio=1)
