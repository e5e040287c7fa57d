"""Tests a player's list of games, and their results."""

from tests.support.matches import ok, refusal
from tests.support.players import Player

WHOLE_TURN = "pass pass pass"


def ids(rows):
    return [row["id"] for row in rows]


def test_games_that_wait_come_first_with_the_nearest_flag_at_the_top(each_server):
    fox, owl = Player.create(each_server), Player.create(each_server, "Owl")
    unclocked, week, day = (fox.play(owl, clock=clock) for clock in (None, {"days": 7}, {"days": 1}))
    for match in (week, day):
        match.play(f"{WHOLE_TURN} {WHOLE_TURN}")
    offered, over, theirs = fox.play(owl), fox.play(owl), owl.play(fox)
    for match in (offered, over):
        ok(match.post("black", "resign"))
    with fox.follow("me") as page:
        ok(offered.post("black", "rematch", answer="offer"))
        assert page.receive() == {"type": "changed", "topic": "me"}
    rows = fox.games()
    assert ids(rows) == [each.id for each in (day, week, unclocked, offered, theirs, over)]
    assert [row.get("waiting") for row in rows] == [True] * 4 + [None] * 2
    assert rows[0]["clock"] == day.view()["clock"]
    assert rows[3]["rematch_offer"] == "black"
    ok(offered.post("white", "rematch", answer="decline"))
    assert ids(fox.games())[3:] == [theirs.id, over.id, offered.id]
    assert refusal(fox.request("PATCH", f"/api/me/games/{day.id}", json={"hidden": True})) == (
        409,
        "game_running",
    )


def test_finished_games_are_paged_searched_hidden_and_counted(each_server):
    fox, owl, elk = (Player.create(each_server, name) for name in ("Fox", "Öwl 100%", "Elk"))
    finished = []
    for opponent, loser in ((owl, "black"), (elk, "black"), (owl, "white"), (owl, "black"), (elk, None)):
        match = fox.play(opponent)
        ok(match.post(loser, "resign") if loser else match.post("white", "abort"))
        finished.insert(0, match.id)
        each_server.advance(0.01)
    running = fox.play(owl)
    pages = [ok(fox.get("/api/me/games", limit=2))]
    while "next" in pages[-1]:
        pages.append(ok(fox.get("/api/me/games", limit=2, next=pages[-1]["next"])))
    assert [ids(page["games"]) for page in pages] == [
        [running.id, *finished[:2]],
        finished[2:4],
        finished[4:],
    ]
    against_owl = [finished[place] for place in (1, 2, 4)]
    assert ids(fox.games(q="owl")) == ids(fox.games(q="%")) == ids(fox.games(opponent=owl.id)) == against_owl
    assert refusal(fox.get("/api/me/games", next="x")) == (422, "invalid_request")

    path = f"/api/me/games/{finished[1]}"
    assert refusal(elk.request("PATCH", path, json={"hidden": True})) == (404, "not_found")
    ok(fox.request("PATCH", path, json={"hidden": True}))
    assert ids(fox.games(hidden=True)) == [finished[1]]
    assert finished[1] in set(ids(owl.games())) - set(ids(fox.games()))
    assert ok(owl.get(f"/api/players/{fox.id}/results")) == {
        "all": {"wins": 3, "draws": 0, "losses": 1},
        "against_you": {"wins": 2, "draws": 0, "losses": 1},
    }


def test_a_game_in_real_time_waits_first_and_the_computer_last(server):
    fox = Player.create(server)
    computer = fox.invite(computer=1)
    slow = fox.play(Player.create(server), clock={"days": 1})
    live = fox.play(Player.create(server), clock={"initial": 180})
    assert [game["id"] for game in fox.games()] == [live.id, slow.id, computer.id]
