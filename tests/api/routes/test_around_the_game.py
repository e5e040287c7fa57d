"""Tests undo, draws, rematches, chat and presence."""

import hashlib
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.diagrams import position
from tests.support.matches import Match, ok, refusal

CANNOT_UNDO = (409, "cannot_undo")


def without_version(view):
    return {key: value for key, value in view.items() if key != "version"}


def test_undo_goes_back_step_by_step_and_leaves_the_record(each_server):
    match = each_server.match()
    views = []
    for action in ("P@e2", "buy:P"):
        views.append(without_version(match.view("white")))
        match.play(action)
    assert refusal(match.undo("black")) == CANNOT_UNDO
    for earlier in reversed(views):
        assert match.view("white")["hints"]["undo"]
        ok(match.undo("white"))
        assert without_version(match.view("white")) == earlier
    assert refusal(match.undo("white")) == CANNOT_UNDO
    assert [(event["action"], event["first"]) for event in match.events()[-2:]] == [("buy:P", 6), ("P@e2", 5)]
    match.play("e1e2")
    ok(match.post("white", "resign"))
    assert ok(match.get(None, "record"))["actions"][2:] == ["e1e2"]


def test_a_repeated_undo_takes_back_one_action(each_server):
    match = each_server.match()
    match.play("P@e2 save")
    assert ok(match.post("white", "undo", id="u", version=3)) == ok(
        match.post("white", "undo", id="u", version=3)
    )
    assert match.view()["decision"] == "trade"


@pytest.mark.parametrize(
    ("actions", "chance"),
    [
        ("pass pass roll", "die:1"),
        ("pass pass roll", "die:2"),
        ("pass pass play:2", ""),
        ("pass pass pass", ""),
        ("pass pass play:9 discard:7", "die:5 die:1"),
        ("pass pass play:9 discard:3", "die:2 card:3 card:4 die:1"),
    ],
)
def test_undo_never_crosses_news_or_the_end_of_the_turn(each_server, actions, chance):
    board = {"e1": "K", "b1": "N", "e8": "k"}
    match = each_server.match(position(board, white={"hand": [2, 9]}, black={"hand": [7]}), chance=chance)
    match.play(actions)
    assert refusal(match.undo("white")) == refusal(match.undo("black")) == CANNOT_UNDO


def test_undo_goes_back_as_far_as_a_card_that_was_shown(each_server):
    match = each_server.match(position({"e1": "K", "b1": "N", "e8": "k"}, white={"hand": [2]}))
    match.play("pass pass play:2 b1c3")
    ok(match.undo("white"))
    assert match.view()["effect"] == {"card": 2, "left": 2}
    assert refusal(match.undo("white")) == CANNOT_UNDO


def test_twenty_undos_a_turn(each_server):
    match = each_server.match()
    for _ in range(20):
        match.play("e1e2")
        ok(match.undo("white"))
    match.play("e1e2")
    assert refusal(match.undo("white")) == CANNOT_UNDO
    match.play("save pass e8e7")
    ok(match.undo("black"))


def test_a_draw_is_offered_declined_lapses_and_is_agreed(each_server):
    match = each_server.match()
    assert refusal(match.post("black", "draw", answer="accept")) == (409, "no_offer")
    assert ok(match.post("white", "draw", answer="offer")) == ok(match.post("white", "draw", answer="offer"))
    assert refusal(match.post("white", "draw", answer="accept")) == (409, "no_offer")
    ok(match.post("black", "draw", answer="decline"))
    assert refusal(match.post("white", "draw", answer="offer")) == (409, "cannot_offer")
    ok(match.post("black", "draw", answer="offer"))
    assert (match.view()["draw_offer"], match.view()["version"]) == ("black", 1)
    match.play("pass pass pass")
    assert "draw_offer" not in match.view()
    ok(match.post("black", "draw", answer="offer"))
    match.play("pass pass pass")
    assert ok(match.post("white", "draw", answer="accept")) == ok(
        match.post("white", "draw", answer="accept")
    )
    assert (match.view()["result"], match.view()["score"]) == (
        {"reason": "agreement"},
        {"white": 0.5, "black": 0.5},
    )


def test_a_rematch_swaps_colours_and_keeps_settings_tokens_and_score(each_server):
    match = each_server.match(clock={"initial": 300, "increment": 2}, options={"unlimited_supply": True})
    assert refusal(match.post("white", "rematch", answer="offer")) == (409, "game_running")
    ok(match.post("black", "resign"))
    commitment = match.view()["rematch"]["commitment"]
    ok(match.post("white", "rematch", answer="offer", entropy="never"))
    ok(match.post("black", "rematch", answer="decline"))
    assert refusal(match.post("black", "rematch", answer="accept")) == (409, "no_offer")
    with match.socket() as spectator, ThreadPoolExecutor(4) as pool:
        offers = [("white", "fox"), ("black", "owl")] * 2
        list(
            pool.map(
                lambda offer: ok(match.post(offer[0], "rematch", answer="offer", entropy=offer[1])), offers
            )
        )
        spectator.until(lambda socket: "id" in socket.view["rematch"])
    tokens = {"white": match.tokens["black"], "black": match.tokens["white"]}
    second = Match(each_server, spectator.view["rematch"]["id"], tokens)
    view = second.view("white")
    assert (view["you"], view["players"]["white"]["name"], view["previous"]) == ("white", "Owl", match.id)
    assert view["fairness"] == {"commitment": commitment, "entropy": {"white": "owl", "black": "fox"}}
    assert (view["time_control"], view["options"]) == (match.view()["time_control"], match.view()["options"])
    assert view["score"] == {"white": 0, "black": 1}
    ok(second.post("white", "resign"))
    assert second.view()["score"] == {"white": 0, "black": 2}
    assert hashlib.sha256(bytes.fromhex(second.view()["fairness"]["seed"])).hexdigest() == commitment


def test_a_withdrawn_invitation_cannot_be_taken(each_server):
    match = Match.invite(each_server)
    ok(match.post("white", "abort"))
    assert refusal(match.post(None, "join")) == (409, "game_over")
    assert ok(match.get(None, "record"))["actions"] == []


def test_names_and_messages_in_any_script_stay_as_they_are(each_server):
    name, text = "<b>Ёж'; --</b> 狐 👩‍👩‍👧", 'مرحبا "x" \\ <script>%s</script>\nनमस्ते'
    match = each_server.match(name=name)
    with match.socket() as spectator:
        assert ok(match.post("black", "chat", id="c", text=text)) == ok(
            match.post("black", "chat", id="c", text=text)
        )
        spectator.send(type="chat", id="s", text="psst")
        assert spectator.next("error")["error"]["code"] == "no_seat"
        spectator.catch_up()
    assert refusal(match.post("black", "chat", id="c", text="other")) == (409, "id_reused")
    assert [event["text"] for event in spectator.events if event["type"] == "chat"] == [text]
    assert spectator.view["players"]["white"]["name"] == name


def test_chat_and_offers_never_make_a_move_fail(each_server):
    match = each_server.match()

    def pester(number):
        ok(match.post("black", "chat", id=f"c{number}", text="hurry"))
        match.post("black", "draw", answer=("offer", "decline")[number % 2])

    with ThreadPoolExecutor(4) as pool:
        pestering = pool.map(pester, range(30))
        match.play("pass pass pass " * 8)
        list(pestering)
    assert match.view()["version"] == 25


def test_presence_counts_tabs_and_spectators(each_server):
    match = each_server.match()
    with match.socket("white") as white:
        assert white.presence == {"white": {"online": True}, "black": {"online": False}, "spectators": 0}
        with match.socket("black"):
            with match.socket("black"), match.socket(), match.socket():
                white.until(lambda socket: socket.presence["spectators"] == 2)
            white.until(lambda socket: socket.presence["spectators"] == 0)
            assert white.presence["black"] == {"online": True}
        white.until(lambda socket: not socket.presence["black"]["online"])
        assert ok(match.get(None, "presence")) == white.presence


def test_withdrawing_an_invitation_spares_a_game_that_has_begun(server):
    begun, open_ = server.match(), Match.invite(server)
    assert refusal(begun.post("white", "abort", only_waiting=True)) == (409, "game_running")
    assert begun.view()["status"] == "playing"
    for _ in range(2):
        ok(open_.post("white", "abort", only_waiting=True))
    assert open_.view()["result"] == {"reason": "aborted"}


@pytest.mark.parametrize(
    "other",
    [
        {"name": "Elk"},
        {"entropy": "b"},
        {"color": "black"},
        {"options": {"unlimited_supply": True}},
        {"clock": {"days": 2}},
        {"computer": 1},
        {"commitment": "0" * 64},
    ],
    ids=str,
)
def test_a_create_repeated_with_other_settings_is_refused(server, other):
    body = {"token": secrets.token_hex(16), "name": "Fox", "color": "white", "clock": {"days": 1}}
    first = ok(server.http.post("/api/games", json=body))
    assert ok(server.http.post("/api/games", json=body)) == first
    assert refusal(server.http.post("/api/games", json=body | other)) == (409, "id_reused")
