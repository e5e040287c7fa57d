"""Tests the figures of people's games on the balance page."""

import re

from app.computer.balance.outcomes import outcomes_of, win_rate
from app.rules import BLACK, WHITE
from tests.support.matches import Match, ok

QUIET = "pass pass pass " * 6


def test_a_choice_counts_only_where_the_two_sides_differ():
    played = [(WHITE, "buy:P"), (BLACK, "flip"), (WHITE, "buy:N"), (WHITE, "play:7"), (BLACK, "play:7")]
    counts = outcomes_of([*played, (BLACK, "play:2"), (BLACK, "play:2")], BLACK)
    assert counts.pop("made.played.7") == 2
    assert {name: count for name, count in counts.items() if not name.startswith("made.")} == dict.fromkeys(
        ["white", "first.P", "first.T", "played.2", "won.first.T", "won.played.2"], 1
    )
    assert [round(each, 1) for each in win_rate({"white": 100, "won.white": 60}, "white")] == [60, 50.2, 69.1]


def people_cell(page, kind, label):
    table = page.partition(f'id="people-{kind}"')[2].partition("</figure>")[0]
    cell = table.partition(f">{label}</th>")[2].partition("</td>")[0]
    return " ".join(re.sub("<.*?>", " ", cell).split())


def test_peoples_games_are_counted_once_without_what_was_undone(start_server, database_url):
    server = start_server(database_url=database_url)
    first, second = server.match(), server.match()
    first.play("pass save pass pass save pass pass buy:N")
    ok(first.undo("white"))
    first.play("buy:P pass pass")
    housed, short = server.match(options={"saving": 4, "unlimited_supply": True}), server.match()
    for match, loser in ((first, "black"), (second, "white"), (housed, "black")):
        match.play(QUIET)
        ok(match.post(loser, "resign"))
    short.resign_after_a_turn_each("black")
    ok(Match.invite(server, computer=1).post("white", "resign"))
    server.advance(20)
    server.do_chores()
    server.restart()
    server.do_chores()
    page = server.http.get("/balance").text
    assert people_cell(page, "color", "White") == "50% (9 to 91) 2 games"
    assert people_cell(page, "first", "Pawn") == "100% (21 to 100) 1 game 25% of players do it"
    assert people_cell(page, "first", "Knight") == "0 games"
    assert page.partition('id="people-rule"')[2].count("1 game<") == 2
