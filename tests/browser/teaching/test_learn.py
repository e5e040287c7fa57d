import pytest
from playwright.sync_api import expect

from app.study.teaching.tutorial import LESSONS
from app.words import WORDS
from tests.browser.home.driver import start_sheet
from tests.browser.support import assert_accessible, assert_fits_width
from tests.browser.table.driver import Player
from tests.support.matches import Match

OPENING = ["P@c2", "save", "roll", "e1e2", "e2e3", "buy:N", "pass", "draw"]
ACTIONS = [*OPENING, "e3f2", "flip", "play:7", "Td4", "save", "roll", "N@f3", "discard:6", "Txe5"]

TEXTS_THAT_OVERFLOW = """(texts) => {
  const line = document.querySelector(".coach p");
  return texts.filter((text) => {
    line.textContent = text;
    return line.offsetHeight > line.parentElement.parentElement.offsetHeight - 6;
  });
}"""


def await_lesson(page, name):
    expect(page.locator(".coach p")).to_have_attribute("data-lesson", name)


def resume_after(page, actions):
    page.evaluate("actions => history.replaceState({actions}, '')", actions)
    page.reload()


@pytest.mark.parametrize(
    ("hands", "device", "language", "theme"),
    [("touch", "phone", "de", "dark"), ("keyboard", "desktop", "en", "light")],
)
def test_the_whole_guided_game(server, open_page, hands, device, language, theme):
    words = WORDS[language]
    page = open_page(f"{server.url}/learn", device=device, locale=language, theme=theme)
    learner = Player(page, hands)
    boards = []
    for lesson, action in zip(LESSONS, ACTIONS, strict=True):
        expect(page.locator(".coach [aria-live]")).to_have_text(words[f"learn.lesson.{lesson.name}"])
        expect(learner.status).to_have_text(words[f"learn.task.{lesson.name}"])
        expect(learner.help).to_be_empty()
        expect(page.locator(".pointed:visible, .mark-hint").first).to_be_attached()
        assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]
        boards.append(page.locator(".board-area").bounding_box())
        if lesson.name == "flip":
            assert_accessible(page)
        learner.do(action)
    assert boards == boards[:1] * len(LESSONS)
    await_lesson(page, "done")
    expect(page.get_by_role("link", name=words["learn.friend"])).to_be_in_viewport()
    assert_accessible(page)
    learner.press(page.get_by_role("link", name=words["learn.computer"]))
    expect(start_sheet(page).locator("[name=opponent][value='1']")).to_be_in_viewport()


@pytest.mark.quick
def test_a_wrong_action_is_explained_and_the_lesson_goes_on(server, open_page, expected_errors):
    expected_errors.append("status of 422")
    page = open_page(f"{server.url}/learn")
    learner = Player(page)
    learner.begin("e1e2")
    expect(learner.help).to_have_text(WORDS["en"]["learn.off_script"])
    expect(learner.piece("e1")).to_be_visible()
    learner.drag(page.locator('[data-reserve="P"]'), learner.square("b5"))
    expect(learner.help).to_contain_text("rank 2")
    learner.do("P@b2")
    await_lesson(page, "save")


def test_a_reload_goes_on_and_once_more_starts_over(server, open_page):
    page = open_page(f"{server.url}/learn")
    Player(page).do("P@h2")
    page.reload()
    await_lesson(page, "save")
    expect(Player(page).piece("h2")).to_be_visible()
    resume_after(page, ACTIONS)
    page.get_by_role("button", name="Once more").click()
    await_lesson(page, "drop")


def test_progress_that_no_longer_fits_the_lessons_starts_over(server, open_page, expected_errors):
    expected_errors.append("status of 422")
    page = open_page(f"{server.url}/learn")
    resume_after(page, ["save"])
    await_lesson(page, "drop")


def test_a_lost_connection_is_no_dead_end(server, open_page, expected_errors):
    expected_errors.append("ERR_FAILED")
    page = open_page()
    page.route("**/api/tutorial", lambda route: route.abort())
    page.goto(f"{server.url}/learn")
    expect(page.get_by_role("alert")).to_have_text(WORDS["en"]["error.network"])
    page.unroute("**/api/tutorial")
    page.get_by_role("button", name=WORDS["en"]["app.retry"]).click()
    await_lesson(page, "drop")


def test_an_invited_learner_is_led_back_to_the_invitation(server, open_page):
    match = Match.invite(server)
    invitation = open_page(match.url)
    with invitation.context.expect_page() as opened:
        invitation.get_by_role("link", name=WORDS["en"]["invitation.learn"]).click()
    page = opened.value
    await_lesson(page, "drop")
    resume_after(page, ACTIONS)
    expect(page.get_by_role("link", name="Back to your game")).to_have_attribute("href", match.url)


@pytest.mark.parametrize("device", ["phone", "narrow", "landscape", "desktop"])
def test_every_lesson_fits_its_box_in_every_language(server, open_page, device):
    page = open_page(f"{server.url}/learn", device=device)
    await_lesson(page, "drop")
    texts = [text for words in WORDS.values() for key, text in words.items() if key.startswith("learn.")]
    assert page.evaluate(TEXTS_THAT_OVERFLOW, texts) == []
    assert_fits_width(page)


def test_a_short_phone_shows_the_whole_board_and_the_buttons(server, open_page):
    page = open_page(f"{server.url}/learn", device="narrow")
    await_lesson(page, LESSONS[0].name)
    for part in (".seat.top", ".board-area", ".answers"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
