"""Tests what the stage shows to players and spectators, and the card at a game's end."""

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import game_id, open_as
from tests.browser.support import NOTE_PITCHES, assert_accessible
from tests.browser.table.driver import Player
from tests.browser.table.fixtures import MIDDLE_GAME, arrange, sit
from tests.support.diagrams import position
from tests.support.matches import Match, ok
from tests.support.players import Player as Person

# Notes each picture at the moment when it appears, so that no test has to catch it in time.
NOTE_PICTURES = """
window.pictures = [];
new MutationObserver((changes) => {
  const nodes = changes.filter(({ target }) => target.matches?.(".spotlight, .tokens"));
  for (const node of nodes.flatMap((change) => [...change.addedNodes])) {
    const { x, y, width, height } = node.getBoundingClientRect();
    const under = document.elementFromPoint(x + width / 2, y + height / 2);
    pictures.push({
      kind: node.className.split("-").at(-1),
      text: node.textContent,
      art: [...node.querySelectorAll("use")].map((use) => use.getAttribute("href").split("#")[1]),
      moves: node.getAnimations({ subtree: true }).length > 0,
      opacity: getComputedStyle(node).opacity,
      stays: parseFloat(node.style.getPropertyValue("--stays")),
      seat: under?.closest(".seat")?.dataset.color,
      blocks: node.contains(under),
    });
  }
}).observe(document, { subtree: true, childList: true });
"""


def watch(open_page, match, color, *hands, **options):
    def prepare(page):
        page.add_init_script(NOTE_PICTURES)
        page.add_init_script(NOTE_PITCHES)

    return sit(open_page, match, color, *hands, before_load=prepare, **options)


def picture(player, kind):
    """Waits for the next picture of this kind, and forgets it and all before it."""
    find = """kind => pictures.splice(0, pictures.findIndex((each) => each.kind === kind) + 1).at(-1)"""
    return player.page.wait_for_function(find, arg=kind).json_value()


def test_both_players_and_a_spectator_see_what_happens_but_no_secret(server, open_page):
    match = server.match(position(white={"money": 9, "hand": [5]}), chance="die:6 card:7")
    fox, owl, watcher = viewers = [watch(open_page, match, color) for color in ("white", "black", None)]

    match.play("pass buy:R pass play:5")
    for viewer in viewers:
        assert picture(viewer, "piece").items() >= {"art": ["wR"], "seat": "white"}.items()
        assert picture(viewer, "change")["text"] == "−5"
        assert "Betrayal Take the traitor for free" in picture(viewer, "play")["text"]
        assert picture(viewer, "traitor")["art"] == ["traitor-white"]

    match.play("pass save roll")
    for viewer in viewers:
        assert picture(viewer, "coin")["seat"] == "black"
        roll = picture(viewer, "roll")
        name, owns = ("You", "own") if viewer is owl else ("Owl", "owns")
        assert roll["text"] == f"{name} rolled 6Traitor{name} {owns} the traitor (value 3)"
        # With reduced motion the picture is whole from its first moment.
        assert (roll["art"][0], roll["opacity"], roll["moves"], roll["blocks"]) == (
            "die-6",
            "1",
            False,
            False,
        )

    match.play("pass save draw")
    for viewer in (fox, owl, watcher):
        assert picture(viewer, "card").items() >= {"art": ["card-back"], "text": ""}.items()


def test_a_short_clock_shortens_it_and_the_settings_still_or_stop_it(server, open_page):
    rolls = {}
    for seconds in (180, 50):
        match = server.match(
            position(), chance="die:3 die:3 die:3", clock={"initial": seconds, "increment": 0}
        )
        fox = watch(open_page, match, "white", reduced_motion="no-preference")
        match.play("pass save roll")
        rolls[seconds] = picture(fox, "roll")
    assert rolls[180]["moves"] and not rolls[180]["blocks"]
    assert rolls[50]["stays"] < rolls[180]["stays"] * 0.7

    watcher = watch(
        open_page, match := server.match(position(), chance="die:3"), None, reduced_motion="no-preference"
    )
    watcher.change_setting("animation", "still")
    match.play("pass save roll")
    assert picture(watcher, "roll").items() >= {"moves": False, "opacity": "1"}.items()
    watcher.change_setting("animation", "off")
    watcher.page.evaluate("pictures.length = 0; sessionStorage.pitches = ''")
    ok(match.post("black", "resign"))
    watcher.page.wait_for_function("() => sessionStorage.pitches.includes('988')")
    assert "end" not in watcher.page.evaluate("pictures.map(({ kind }) => kind)")


def test_a_win_a_loss_and_a_draw_look_and_sound_different(server, open_page):
    match = server.match(position({"e1": "K", "e8": "k", "e2": "R"}))
    fox, owl = (watch(open_page, match, color, "touch") for color in ("white", "black"))
    owl.press(owl.square("a4"))
    fox.do("e2e8")
    drawn = server.match(MIDDLE_GAME)
    third = watch(open_page, drawn, "white", "touch")
    third.press(third.square("a4"))
    ok(drawn.post("black", "draw", answer="offer"))
    ok(drawn.post("white", "draw", answer="accept"))

    assert picture(fox, "topple")["art"] == picture(owl, "topple")["art"] == ["bK"]
    looks, last_notes = set(), set()
    for player, headline in ((fox, "You win!"), (owl, "Fox wins"), (third, "Draw")):
        assert picture(player, "end")["text"] == headline
        expect(player.status).to_have_text(headline)
        expect(player.page.locator(".steps:visible, .shop:visible")).to_have_count(0)
        expect(player.page.locator(".answers .button")).to_have_text(["New game", "Review", "Rematch"])
        looks.add(player.page.locator(".prompt").evaluate("card => getComputedStyle(card).backgroundColor"))
        last_notes.add(player.page.evaluate("sessionStorage.pitches").split()[-2])
        assert_accessible(player.page)
    assert len(looks) == len(last_notes) == 3


def test_a_win_against_the_computer_shows_the_rating_and_leads_to_the_next_level(server, open_page):
    person, clock = Person.create(server), {"initial": 600, "increment": 2}
    created = ok(person.post("/api/games", computer=2, rated=True, clock=clock))
    color = created["color"]
    match = Match(server, created["id"], {color: person.key})
    fox = Player(open_as(open_page, person, match.url)).connected()
    board = {"e4": "K", "e8": "k", "e5": "R"}
    board = board if color == "white" else {square: letter.swapcase() for square, letter in board.items()}
    traitor = ("d4", "black" if color == "white" else "white", 1)
    arrange(match, fox, board, traitor=traitor, turn=color, **{color: {"hand": [5]}})
    expect(fox.help).to_contain_text("play a card")
    expect(fox.page.locator(".rescuing")).to_have_count(0)
    fox.do("e5e8")
    expect(fox.page.locator(".result-rating .badge")).to_contain_text("+")
    fox.press(fox.control("next-level"))
    fox.page.wait_for_url(lambda url: match.id not in url)
    view = Match(server, game_id(fox.page), {}).view()
    assert [player["computer"] for player in view["players"].values() if "computer" in player] == [3]
    assert (view["time_control"], view["rated"]) == (clock, True)


@pytest.mark.parametrize("page_of_settings", ["table", "/me"])
def test_the_board_s_colours_and_coordinates_can_be_chosen(server, open_page, page_of_settings):
    fox = sit(open_page, server.match(), "white")
    dark = fox.page.locator(".dark-squares")
    expect(dark).to_have_css("fill", "rgb(127, 165, 138)")
    if page_of_settings == "table":
        fox.change_setting("board", "wood")
        fox.change_setting("coordinates")
    else:
        other = fox.page.context.new_page()
        other.goto(server.url + page_of_settings)
        other.get_by_role("radio", name="Wood").check()
        other.get_by_role("checkbox", name="Coordinates").uncheck()
        assert_accessible(other)
    for _ in ("at once", "after a reload"):
        expect(dark).to_have_css("fill", "rgb(189, 144, 104)")
        expect(fox.page.locator(".coordinates")).to_be_hidden()
        fox.page.reload()
