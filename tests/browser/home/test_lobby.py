"""Players find an opponent in the lobby or by a challenge, and are called to the game."""

from playwright.sync_api import expect

from tests.browser.home.driver import (
    button,
    expect_table,
    game_id,
    key_of,
    open_start_sheet,
    start_sheet,
    stored,
    take_seat,
)
from tests.browser.support import assert_accessible, assert_fits_width
from tests.browser.text_fit import assert_text_fits
from tests.support.matches import Match, ok
from tests.support.players import Player


def check(page):
    assert_accessible(page)
    assert_fits_width(page)


def test_two_strangers_meet_play_for_ratings_and_challenge_each_other(start_server, open_page):
    server = start_server()
    fox, owl = open_page(f"{server.url}/leaderboard"), open_page(server.url, device="phone", locale="de")
    expect(owl.locator(".lobby-part:visible")).to_have_count(0)
    fox.get_by_role("link", name="Play a rated game").click()
    sheet = start_sheet(fox)
    expect(sheet.get_by_label("10+10")).to_be_checked()
    sheet.get_by_label("Your name").fill("<b>Fox")
    button(sheet, "Play anyone").click()
    rated_id = game_id(fox)
    expect(fox.get_by_role("heading", name="Waiting for an opponent")).to_be_visible()

    fox.get_by_role("link", name="Play the computer meanwhile").click()
    expect(start_sheet(fox).get_by_label("No clock")).to_be_checked()
    start_sheet(fox).get_by_role("button", name="Level 1").click()
    expect_table(fox)
    expect(owl.locator("#lobby-open li")).to_have_text("<b>Fox10 Min. + 10 Sek. · GewertetSpielen")
    owl.locator("[name=name]").fill("Owl")
    sheet = open_start_sheet(owl)
    expect(sheet.locator(".others-waiting li")).to_contain_text("<b>Fox10 Min. + 10 Sek.")
    sheet.locator("[name=rated]").check()
    check(owl)
    button(sheet, "Gegner finden").click()
    assert game_id(owl) == rated_id
    expect_table(owl)
    commitment = ok(server.http.get(f"/api/games/{rated_id}"))["fairness"]["commitment"]
    assert stored(owl, f"dice:{rated_id}")["commitment"] == commitment
    expect(fox.locator(".call")).to_contain_text("Your game against Owl has begun.")
    check(fox)
    fox.get_by_role("link", name="Go to the game").click()
    assert game_id(fox) == rated_id
    expect(fox.locator(".seat-rating")).to_have_text(["1500?", "1500?"])

    keys = [Player(server, "", key_of(page)) for page in (fox, owl)]
    Match(server, rated_id, {ok(key.get(f"/api/games/{rated_id}"))["you"]: key.key for key in keys}).play(
        "pass " * 6
    )
    expect(button(fox, "Abort")).to_have_count(0)
    button(fox, "Resign").click()
    fox.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(owl.locator(".seat .seat-rating")).to_have_text(["1338?−162", "1662?+162"])
    expect(owl.locator(".result-rating")).to_have_text("Deine Wertung1662?+162")
    assert_text_fits(owl)

    fox.goto(server.url)
    button(fox, "Challenge Owl").click()
    button(start_sheet(fox), "Challenge").click()
    expect(fox.get_by_role("heading", name="You have challenged Owl")).to_be_visible()
    owl.goto(server.url)
    owl.locator("#my-games [data-standing=mine] > a").click()
    expect(owl.locator(".terms")).to_contain_text("Gewertet")
    check(owl)
    button(owl, "Ablehnen").click()
    expect(fox.get_by_role("heading", name="The challenge was declined")).to_be_visible()

    owl.goto(f"{server.url}/leaderboard")
    check(owl)
    owl.get_by_role("link", name="<b>Fox").click()
    expect(owl.get_by_role("img", name="Die Wertung ging von 1500 auf 1338")).to_be_visible()
    check(owl)
    button(owl, "Herausfordern").click()
    button(start_sheet(owl), "Herausfordern").click()
    fox.goto(f"{server.url}/g/{game_id(owl)}")
    take_seat(fox)
    expect_table(owl)
    ok(keys[0].post(f"/api/games/{game_id(fox)}/resign"))

    robot = Player.create(server, "Robot", bot=True)
    for number in range(7):
        Player.create(server, "W" * 40 if number else "").invite(public=True, clock={"days": 3})
    with robot.follow("me"):
        fox.goto(server.url)
        button(fox, "Show all 7").click()
        expect(fox.locator("#lobby-open li")).to_have_count(7)
        check(fox)
        assert_text_fits(fox)
        button(fox.locator("#lobby-bots"), "Challenge").click()
        button(start_sheet(fox), "Challenge").click()
        expect(fox.get_by_role("heading", name="You have challenged BOT Robot")).to_be_visible()


def test_a_press_right_after_a_scroll_counts(server, open_page):
    page = open_page(server.url)
    anyone = page.get_by_role("button", name="Play anyone")
    expect(anyone).to_be_enabled()
    pressed = anyone.evaluate(
        """async (button) => {
          await new Promise(requestAnimationFrame);
          let pressed = false;
          button.addEventListener("click", (event) => {
            event.preventDefault();
            pressed = true;
          });
          button.scrollIntoView({ behavior: "instant" });
          button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
          // As the summary is rewritten when the press takes the focus from the name.
          document.body.append("");
          await null;
          for (const pressedAt = performance.now(); performance.now() === pressedAt; );
          button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
          return pressed;
        }"""
    )
    assert pressed
