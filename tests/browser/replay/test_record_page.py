"""Tests the page that opens a record from a file or from typed text."""

import json
from typing import get_args

import pytest
from playwright.sync_api import expect

from app.games.history.comparison import Part
from app.rules.records import MAX_RECORD_BYTES
from app.rules.records.errors import MESSAGES
from app.words import WORDS
from tests.browser.support import assert_accessible, assert_fits_width
from tests.rules.records.games import random_record
from tests.support.matches import Match, ok


def choose(page, content):
    expect(page.locator("[type=submit]")).to_be_enabled()
    page.locator("[type=file]").set_input_files({"name": "game", "mimeType": "text/plain", "buffer": content})


def test_every_fault_of_an_upload_has_words():
    keys = {key.removeprefix("record.fault.") for key in WORDS["en"] if key.startswith("record.fault.")}
    assert keys == set(MESSAGES) - {"other_commitment"}


@pytest.mark.parametrize(
    ("locale", "device", "theme", "outcome"),
    [("en", "desktop", "dark", "Fox wins"), ("de", "narrow", "light", "Fuchs gewinnt")],
)
def test_the_example_is_a_whole_game(open_page, server, locale, device, theme, outcome):
    page = open_page(f"{server.url}/replay", locale=locale, device=device, theme=theme)
    assert_accessible(page)
    assert_fits_width(page)
    page.locator("[data-example]").click()
    expect(page.locator(".status")).to_contain_text(outcome)
    assert_accessible(page)
    assert_fits_width(page)


def test_a_slip_in_typed_text_is_pointed_out_and_nothing_is_lost(open_page, server):
    typed = "White: <b>Fox</b>\n1. P@e2 save\n2. P@e7 buy Q\nResult: unfinished"
    page = open_page(f"{server.url}/replay")
    expect(page.locator("[type=submit]")).to_be_enabled()
    page.get_by_role("textbox").fill(typed)
    page.reload()
    page.get_by_role("button", name="Replay", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Line 3 · Turn 2 · “buy:Q”")
    assert (
        page.locator("textarea").evaluate("t => t.value.slice(t.selectionStart, t.selectionEnd)")
        == "2. P@e7 buy Q"
    )
    assert_accessible(page)
    page.get_by_role("button", name="Replay what is legal").click()
    expect(page.locator(".replay")).to_have_attribute("data-moment", "4")
    expect(page.locator(".log")).to_contain_text("<b>Fox</b>")
    page.go_back()
    expect(page.get_by_role("textbox")).to_have_value(typed)


def test_files_open_in_any_encoding_and_their_dice_can_be_checked(open_page, server, expected_errors):
    expected_errors.append("status of 422")
    page = open_page(f"{server.url}/replay")
    choose(page, b"Shopping list")
    expect(page.get_by_role("alert")).to_contain_text("not a game record")
    choose(page, b" " * (MAX_RECORD_BYTES + 1))
    expect(page.get_by_role("alert")).to_contain_text("up to 1 MiB")
    choose(page, json.dumps(random_record(7, turns=14), ensure_ascii=False).encode("utf-16"))
    expect(page.locator(".status")).to_contain_text("Füchsin wins")
    expect(page.locator(".record-summary")).to_contain_text("Moves and result are only the file’s word")
    page.get_by_role("button", name="Fair dice").click()
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "consistent")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Another record").click()
    expect(page.get_by_role("heading", name="Open a game record")).to_be_visible()


def test_a_changed_record_does_not_open_like_the_true_one(open_page, server):
    match = Match.start(server)
    match.play("P@e2 save draw")
    ok(match.post("black", "resign"))
    true = ok(match.get(None, "record"))
    page = open_page(f"{server.url}/replay")
    bar = page.locator(".record-summary button")

    choose(page, json.dumps(true).encode())
    expect(bar).to_have_attribute("data-state", "holds")
    page.go_back()

    choose(page, json.dumps(true | {"result": {"winner": "black", "reason": "resignation"}}).encode())
    expect(bar).to_contain_text("Differs from the game stored here")
    assert_accessible(page)
    page.set_viewport_size({"width": 844, "height": 390})
    page.locator(".seat").last.scroll_into_view_if_needed()
    expect(bar).to_be_in_viewport(ratio=1)
    bar.click()
    expect(page.get_by_role("dialog")).to_contain_text("They differ in: result.")
    expect(page.get_by_role("link", name="Open the stored game")).to_have_attribute("href", match.url)
    page.keyboard.press("Escape")
    page.go_back()

    forged = random_record(7, turns=14)
    at = forged["actions"].index("roll") + 1
    forged["actions"][at] = "die:3" if forged["actions"][at] != "die:3" else "die:6"
    choose(page, json.dumps(forged).encode())
    page.get_by_role("button", name="Replay what is legal").click()
    expect(bar).to_contain_text("Forged roll or draw in turn")
    expect(bar).to_contain_text("The dice check failed")
    expect(page.locator(".replay-caption.forged")).to_contain_text("Forged")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".replay-caption.forged")).to_have_count(0)


def test_every_part_that_can_differ_has_words():
    keys = {key.removeprefix("record.part.") for key in WORDS["en"] if key.startswith("record.part.")}
    assert keys == set(get_args(Part))


@pytest.mark.parametrize(("locale", "device"), [("en", "desktop"), ("de", "phone")])
def test_each_difference_is_named(open_page, server, locale, device):
    match = Match.start(server, clock={"initial": 600, "increment": 5})
    match.play("P@e2 save draw")
    ok(match.post("black", "resign"))
    changed = ok(match.get(None, "record")) | {
        "players": {"white": {"name": "Owl"}, "black": {"name": "Fox", "computer": 4}},
        "hints_used": 2,
        "clock": {"days": 1},
        "ended_at": "1999-01-01",
    }
    page = open_page(f"{server.url}/replay", locale=locale, device=device)
    choose(page, json.dumps(changed).encode())
    parts = ("sides", "computer", "hints", "clock", "dates")
    named = ", ".join(WORDS[locale][f"record.part.{part}"] for part in parts)
    bar = page.locator(".record-summary button")
    expect(bar).to_have_attribute("data-state", "fails")
    expect(bar).to_contain_text(named)
    assert_fits_width(page)
    bar.click()
    expect(page.get_by_role("dialog")).to_contain_text(f": {named}.")
