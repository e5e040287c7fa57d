"""Tests what a table is told beyond the position: threats, shortcuts, lapses, old chat and past clocks."""

from tests.support.diagrams import position
from tests.support.matches import ok
from tests.support.players import Player


def test_threats_name_each_capture_of_a_king_and_a_traitor_that_can_be_paid_for(server):
    board = {"e4": "K", "e8": "k", "a4": "r", "f6": "n", "h7": "b", "g6": "p"}
    match = server.match(position(board, traitor=("d4", "black", 1)))
    assert sorted(match.view()["threats"]["captures"]) == ["Txe4", "a4e4", "f6e4"]
    for money, expected in ((3, ["e4"]), (2, None)):
        match.arrange(position({"e4": "K", "e8": "k"}, traitor=("d4", "white", 3), black={"money": money}))
        threats = match.view()["threats"]
        assert (threats.get("after_flip"), threats.get("captures")) == (expected, None)


def test_hints_look_past_the_end_of_buying_and_know_the_last_king(server):
    board, white = {"e1": "K", "e8": "k", "a1": "r"}, {"money": 9, "hand": [7]}
    match = server.match(position(board, white=white))
    match.play("pass")
    first = match.view("white")["hints"]
    match.play("save")
    view = match.view("white")
    assert (first["after_save"], first["cards"]) == (view["legal"], view["hints"]["cards"])
    assert first["last_king_open"] and "after_pass" not in first
    ok(match.undo("white"))
    match.play("buy:P")
    early = match.view("white")["hints"]
    match.play("pass")
    view = match.view("white")
    assert (early["after_pass"], early["cards"]) == (view["legal"], view["hints"]["cards"])
    assert early["last_king_open"] and view["hints"]["last_king_open"]
    match.arrange(position(board | {"h2": "K"}, white=white))
    match.play("pass save")
    assert "last_king_open" not in match.view("white")["hints"]


def test_only_the_actor_learns_the_rescues_and_a_rated_game_names_no_card(server):
    attacked = position({"e4": "K", "e8": "k"}, white={"money": 1, "hand": [5]})
    rescues = {"answers": ["flee", "flip", "card"], "actions": ["play:5", "flip"], "faces": [1, 6]}
    match = server.match(attacked)
    assert ok(match.get("white", "rescues")) == rescues
    assert ok(match.get("black", "rescues")) == {"answers": [], "actions": [], "faces": []}
    assert match.get(None, "rescues").status_code == 401
    rated = Player.create(server).play(Player.create(server, "Owl"), rated=True, clock={"days": 3})
    rated.arrange(attacked)
    assert ok(rated.get("white", "rescues")) == rescues | {"actions": []}


def test_a_lapsed_draw_offer_is_an_event_and_chat_can_be_read_alone(server):
    match = server.match()
    ok(match.post("white", "chat", id="first", text="Hello"))
    ok(match.post("white", "draw", answer="offer"))
    match.play("pass pass pass pass pass pass pass")
    assert [event["by"] for event in match.events() if event["type"] == "draw_lapsed"] == ["white"]
    assert [event["text"] for event in ok(match.get(None, "events", only="chat", limit=1))["events"]] == [
        "Hello"
    ]


def test_the_history_has_the_clocks_of_each_moment(start_server):
    server = start_server()
    match = server.match(clock={"initial": 600, "increment": 5})
    shown = []
    for action in ("pass save pass " * 4).split():
        if action == "pass" and len(shown) == 6:
            match.play("pass")
            ok(match.undo("white"))
        server.advance(7)
        match.play(action)
        shown.append(match.view()["clock"])
    server.advance(9)
    ok(match.post("white", "resign"))
    shown.append(match.view()["clock"])
    history = ok(match.get(None, "history", clocks=True))
    assert history["clock"] == {"white": 600_000, "black": 600_000}
    assert [step["clock"] for step in history["steps"]] == [
        {color: clock[color] for color in ("white", "black")} for clock in shown
    ]
