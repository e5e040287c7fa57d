"""A typed name reaches the right games, and an erased one stays nowhere."""

from playwright.sync_api import expect

from tests.browser.home.driver import button, choose_in_menu, open_as, take_seat
from tests.support.matches import ok
from tests.support.players import Player


def on_delete(page, handle, **options):
    page.route(
        "**/api/me", lambda it: handle(it) if it.request.method == "DELETE" else it.fallback(), **options
    )


def erase(page):
    button(page, "Erase me…").click()
    button(page, "Erase for good").click()


def test_a_name_typed_on_an_invitation_leaves_finished_games_alone(server, open_page):
    fox, owl = Player.create(server), Player.create(server, "Owl")
    finished, invitation = fox.play(owl), owl.invite()
    ok(finished.post("white", "resign"))
    page = open_as(open_page, fox, invitation.url)
    expect(page.get_by_label("Your name")).to_have_value("Fox")
    page.get_by_label("Your name").fill("Vixen")
    take_seat(page)
    assert invitation.view()["players"]["black"]["name"] == "Vixen"
    assert finished.view()["players"]["white"]["name"] == "Fox"


def test_an_erased_name_leaves_the_other_devices(server, open_page, expected_errors):
    expected_errors.append("status of 40[13]")
    fox = Player.create(server, "Silver Fox")
    awake, asleep = (open_as(open_page, fox.add_device(), server.url) for _ in range(2))
    for page in (awake, asleep):
        expect(page.get_by_label("Your name")).to_have_value("Silver Fox")
    choose_in_menu(awake, "Watch games")
    awake.go_back()
    owl = Player.create(server, "Owl")
    ok((finished := fox.play(owl)).post("white", "resign"))
    replay = open_as(open_page, owl, finished.url)
    expect(replay.locator(".table[data-past]")).to_contain_text("Silver Fox")
    # Release 1.1.0 kept the name in the browser.
    asleep.evaluate("""localStorage["gamble-chess:preference:name"] = '"Silver Fox"'""")
    asleep.goto("about:blank")
    laptop = open_as(open_page, fox, f"{server.url}/me")
    erase(laptop)
    expect(laptop.get_by_text("You are erased")).to_be_visible()
    expect(replay.locator(".table[data-past]")).not_to_contain_text("Silver")
    asleep.goto(server.url)
    for page in (awake, asleep):
        expect(page.get_by_label("Your name")).to_have_value("")
        assert "Silver" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_failed_erasure_is_never_called_done_and_a_lost_answer_is(server, open_page, expected_errors):
    expected_errors += ["status of 40[13]", "status of 429", "ERR_FAILED"]
    fox = Player.create(server)
    phone = fox.add_device()

    page = open_as(open_page, phone, f"{server.url}/me")
    on_delete(page, lambda route: route.fulfill(status=429, json={"error": {"code": "rate_limited"}}))
    erase(page)
    expect(page.locator(".toast")).to_be_visible()
    ok(fox.request("DELETE", f"/api/me/devices/{phone.device_id}"))
    expect(page.locator(".arrival")).to_be_visible()
    page.reload()
    assert "You are erased" not in page.content()

    page = open_as(open_page, fox, f"{server.url}/me")
    on_delete(page, lambda route: (route.fetch(), route.abort()), times=1)
    erase(page)
    expect(page.get_by_text("You are erased")).to_be_visible()


def test_an_erasure_that_is_asked_for_again_says_that_it_goes_on(server, open_page, expected_errors):
    expected_errors += ["status of 40[13]", "ERR_FAILED"]
    fox, owl = Player.create(server), Player.create(server)
    for _ in range(51):
        ok(fox.play(owl).post("white", "resign"))
    page = open_as(open_page, fox, f"{server.url}/me")
    on_delete(page, lambda route: route.abort(), times=1)
    erase(page)
    expect(page.get_by_text("That finishes by itself")).to_be_visible()
