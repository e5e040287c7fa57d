"""A seat and the notes on the dice follow a series of rematches, with the browser closed."""

from playwright.sync_api import expect

from tests.browser.home.driver import expect_table, stored
from tests.browser.support import seat_url
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.matches import Match, ok


def finished(match):
    ok(match.post("white", "resign"))
    return match


def offer_and_leave(page):
    with page.expect_response("**/rematch") as offer:
        page.locator("[data-action^=rematch]:visible").click()
    page.goto("about:blank")
    return offer.value.request.post_data_json["entropy"]


def accept(match):
    """Lets White accept Black's offer, and returns the new game."""
    ok(match.post("white", "rematch", answer="accept", entropy="accepted"))
    swapped = {"white": match.tokens["black"], "black": match.tokens["white"]}
    return Match(match.server, match.view()["rematch"]["id"], swapped)


def rematch_elsewhere(match):
    ok(match.post("black", "rematch", answer="offer", entropy="elsewhere"))
    return accept(match)


def test_who_offered_and_left_is_seated_by_the_link_of_any_later_game_and_in_my_games(server, open_page):
    first = finished(server.match())
    page = open_page(seat_url(server.url, first.id, first.tokens["black"]))
    entropy = offer_and_leave(page)
    second = accept(first)
    page.goto(second.url)
    expect(page.locator(".table[data-mine]")).to_be_visible()
    assert stored(page, f"dice:{second.id}")["entropy"]["white"] == entropy
    page.goto("about:blank")

    fourth = rematch_elsewhere(finished(rematch_elsewhere(finished(second))))
    page.goto(fourth.url)
    expect(page.locator(".table[data-mine]")).to_be_visible()
    page.goto("about:blank")

    rematch_elsewhere(finished(rematch_elsewhere(finished(fourth))))
    page.goto(server.url)
    expect(page.locator("#my-games .badge")).to_have_text(["Your turn", "Won", "Lost"])
    page.goto(f"{server.url}/me")
    expect(page.locator("#games .badge")).to_have_text(["Won", "Lost", "Won", "Lost", "Won"])

    stranger = open_page(fourth.url)
    expect(stranger.locator(".table")).to_be_visible()
    assert stored(stranger, f"seat:{fourth.id}") is None


def test_a_rematch_with_another_commitment_than_the_one_offered_for_keeps_the_evidence(server, open_page):
    first = finished(server.match())
    page = open_page(seat_url(server.url, first.id, first.tokens["black"]))
    offer_and_leave(page)
    page.goto(f"{server.url}/rules")
    promised = {"commitment": "0" * 64, "entropy": {"white": "mine"}}
    page.evaluate(
        "([id, notes]) => localStorage.setItem(`gamble-chess:dice:after:${id}`, JSON.stringify(notes))",
        [first.id, promised],
    )
    second = accept(first)
    page.goto(second.url)
    expect_table(page)
    assert stored(page, f"dice:{second.id}")["commitment"] == promised["commitment"]


def test_the_notes_on_a_deleted_rematch_are_not_held_against_the_next(start_server, open_page):
    server = start_server(env=ADMIN_ON)
    admin, first = AdminClient(server), finished(server.match())
    page = open_page(seat_url(server.url, first.id, first.tokens["black"]))
    entropies = []
    for _ in range(2):
        entropies.append(offer_and_leave(page))
        ok(admin.take(accept(first), "delete"))
        page.goto(first.url)
    assert entropies[0] != entropies[1]
    page.goto("about:blank")

    second = rematch_elsewhere(first)
    page.goto(second.url)
    expect(page.get_by_text("This is a later one")).to_be_visible()
    expect(page.locator(".table[data-mine][data-line=online]")).to_be_visible()
    assert stored(page, f"dice:{second.id}") == second.view()["fairness"]
