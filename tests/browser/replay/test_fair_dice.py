"""Tests the browser's own check of every roll and draw."""

import hashlib
import hmac
import json
import math
import random
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from app.rules.records import play_through
from tests.browser.home.driver import game_id, invitation_link, invite, key_of
from tests.browser.modules import import_module
from tests.browser.support import LAN_HOST, assert_accessible, assert_fits_width, seat_url
from tests.browser.table.driver import Player
from tests.rules.records.games import random_record, read
from tests.support.matches import Match, ok
from tests.support.servers import wait_until


@pytest.fixture
def evaluate(open_page, server):
    """Evaluates an expression of `module` and `input` in a page."""
    page = open_page(f"{server.url}/replay")

    def evaluate(file, body, given):
        return import_module(page, f"fairness/{file}").evaluate(f"(module, input) => {body}", given)

    return evaluate


def test_hashes_equal_the_published_vectors_and_pythons(evaluate):
    chooser = random.Random(1)
    pairs = [(b"Jefe", b"what do ya want for nothing?"), (b"", b"abc")]
    pairs += [(chooser.randbytes(chooser.randrange(140)), chooser.randbytes(size)) for size in range(200)]
    found = evaluate(
        "sha256.js",
        """input.map((pair) => pair.map(module.fromHex))
             .map(([key, text]) => [module.sha256(text), module.hmacSha256(key, text)].map(module.toHex))""",
        [[key.hex(), text.hex()] for key, text in pairs],
    )
    # The digests come from RFC 4231, test case 2, and from the first example of FIPS 180.
    assert found[0][1] == "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
    assert found[1][0] == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert found == [
        [hashlib.sha256(text).hexdigest(), hmac.digest(key, text, "sha256").hex()] for key, text in pairs
    ]


def marks_of(actions):
    return [action for action in actions if action.split(":")[0] in ("die", "card", "play", "discard")]


def test_the_deck_is_counted_through_reshuffles_and_every_lie_is_found(evaluate):
    record = random_record(1, turns=400, peaceful=True)
    assert (
        sum(bool(step.before.discards) and not step.after.discards for step in play_through(read(record))) > 1
    )
    actions, fairness, marks = record["actions"], record["fairness"], marks_of(record["actions"])
    noted = {"commitment": fairness["commitment"], "entropy": fairness["entropy"]}
    seen = {"marks": [*marks[:9], "…", "card:?", "…", *marks[-40:-3]], "since": 1}

    def check(forged=record, replayed=None, **memory):
        given = [forged, replayed or marks_of(forged["actions"]), {"noted": noted, "shown": seen} | memory]
        report = evaluate("check.js", "module.checkDice(...input)", given)
        return report["verdict"], [found["what"] for found in report["findings"] if found["state"] == "fails"]

    def with_action(verb, other):
        index = max(index for index, action in enumerate(actions[:-200]) if action.startswith(verb))
        changed = next(text for text in other if text != actions[index])
        return record | {"actions": [*actions[:index], changed, *actions[index + 1 :]]}

    assert check() == ("proven", [])
    assert check(shown=seen | {"since": 9}) == ("late", [])
    assert check(noted=None, shown={"marks": []}) == ("consistent", [])
    assert check(with_action("die:", ["die:1", "die:2"])) == ("failed", ["chance_differs"])
    assert check(with_action("card:", ["card:1", "card:2"])) == ("failed", ["chance_differs"])
    assert check(with_action("play:", ["play:11"])) == ("failed", ["stray_card"])
    assert check(noted=noted | {"entropy": {"black": "mine"}}) == ("failed", ["entropy_changed"])
    assert check(noted=noted | {"commitment": "0" * 64}) == ("failed", ["commitment_changed"])
    assert check(record | {"fairness": fairness | {"commitment": "0" * 64}}) == (
        "failed",
        ["commitment_broken"],
    )
    # Here the server has skipped a chance action that did not suit it.
    assert check(shown={"marks": marks[:5] + marks[6:20]}) == ("failed", ["shown_differs"])
    assert check(shown={"marks": marks[1:20]}) == ("failed", ["shown_differs"])
    # Here the server has changed the cards of the starting position afterwards.
    assert check(shown=seen | {"out": "[[7],[],[]]"}) == ("failed", ["shown_differs"])
    assert check(replayed=marks[:-1]) == ("failed", ["replay_differs"])


def test_the_ordinary_range_is_the_binomial_one(evaluate):
    def exact(rolls):
        below, sums = 0, []
        for count in range(rolls + 1):
            below += Fraction(math.comb(rolls, count) * 5 ** (rolls - count), 6**rolls)
            sums.append(below)
        tail = Fraction(1, 20 * 24)
        return {"low": sum(s <= tail for s in sums), "high": sum(s < 1 - tail for s in sums)}

    totals = [1, 2, 11, 30, 60, 600]
    assert evaluate("rolls.js", "input.map(module.usualRange)", totals) == list(map(exact, totals))


def gamble(match, turns):
    """Rolls in every turn, and moves nothing."""
    while (view := match.view(match.view()["actor"]))["turn_number"] <= turns:
        match.play(next(action for action in ("roll", "pass", *view["legal"]) if action in view["legal"]))


def open_check(page):
    """Opens the dialog from the menu of a running game, or else from the review."""
    player = Player(page).connected()
    if player.control("fairness").count():
        player.press(player.control("fairness"))
    else:
        if not page.locator(".replay").count():
            player.press(player.control("replay"))
        page.locator("[data-replay=dice]").click(timeout=120_000)
    return page.locator(".verdict")


def test_a_game_on_plain_http_is_proven_and_a_forged_record_is_not(open_page, server):
    page = open_page(f"http://{LAN_HOST}:{server.port}/")
    assert page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
    invite(page)
    invitation_link(page)
    match = Match(server, game_id(page), {})
    match.tokens = dict.fromkeys(match.view()["players"], key_of(page))
    match.join(entropy="guest")
    commitment = match.view()["fairness"]["commitment"]
    open_check(page)
    expect(page.get_by_role("dialog")).to_contain_text(commitment)
    assert_accessible(page)
    page.keyboard.press("Escape")

    gamble(match, 8)
    expect(page.locator(".table")).to_have_attribute("data-version", str(match.view()["version"]))
    ok(match.post("black", "resign"))
    expect(page.locator(".table")).to_have_attribute("data-status", "over")
    expect(open_check(page)).to_have_attribute("data-verdict", "proven")
    expect(page.locator(".findings .holds")).to_have_count(4)
    for color in ("white", "black"):
        faces = [
            event["face"] for event in match.events() if event["type"] == "roll" and event["by"] == color
        ]
        counts = [str(faces.count(face)) for face in range(1, 7)]
        expect(page.locator(f".rolls [data-color={color}] li b")).to_have_text(counts)
    page.get_by_text("Show the calculation").click()
    assert_accessible(page)
    page.keyboard.press("Escape")

    # The forged record is sound in itself, so only the browser's memory can tell.
    forged = random_record(5, turns=8)
    page.route("**/record", lambda route: route.fulfill(body=json.dumps(forged)))
    page.reload()
    page.locator("[data-replay=review]").click()
    expect(open_check(page)).to_have_attribute("data-verdict", "failed")
    failures = page.locator(".findings .fails").evaluate_all("all => all.map(line => line.dataset.finding)")
    assert failures == ["commitment_changed", "entropy_changed", "shown_differs"]
    assert_accessible(page)


def test_who_came_late_or_afterwards_is_told_so(open_page, server):
    match = Match.start(server)
    gamble(match, 4)
    late = open_page(match.url)
    expect(late.locator(".table")).to_have_attribute("data-line", "online")
    ok(match.post("white", "resign"))
    expect(late.locator(".table")).to_have_attribute("data-status", "over")
    expect(open_check(late)).to_have_attribute("data-verdict", "late")
    expect(late.locator("[data-finding=commitment_late]")).to_contain_text("turn 5")

    afterwards = open_page(f"{match.url}#review", device="phone", theme="dark", locale="de")
    afterwards.locator("[data-replay=dice]").tap()
    expect(afterwards.locator(".verdict")).to_contain_text("kann nur das Gerät eines Spielers beweisen")
    assert_accessible(afterwards)
    assert_fits_width(afterwards)


def test_a_rematch_is_proven_from_its_own_commitment(open_page, server):
    first = Match.start(server)
    ok(first.post("black", "resign"))
    page = open_page(seat_url(server.url, first.id, first.tokens["white"]))
    expect(page.locator(".replay")).to_be_visible()
    page.locator("[data-action^=rematch]:visible").click()
    wait_until(lambda: "offered_by" in first.view()["rematch"])
    ok(first.post("black", "rematch", answer="accept", entropy="guest"))
    swapped = {"white": first.tokens["black"], "black": first.tokens["white"]}
    second = Match(server, first.view()["rematch"]["id"], swapped)
    page.wait_for_url(second.url)
    gamble(second, 2)
    expect(page.locator(".table")).to_have_attribute("data-version", str(second.view()["version"]))
    ok(second.post("white", "resign"))
    expect(page.locator(".table")).to_have_attribute("data-status", "over")
    expect(open_check(page)).to_have_attribute("data-verdict", "proven")
    assert len(second.view()["fairness"]["entropy"]["black"]) >= 22
