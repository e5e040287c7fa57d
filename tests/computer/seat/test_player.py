"""Tests the computer in its seat on a real server."""

import os
import signal

import psutil
import pytest

from app.computer.compiled.loading import load_engine
from app.rules import apply
from app.rules.engine.moves import threatened_kings
from tests.support.diagrams import position, state_of
from tests.support.matches import Match, ok
from tests.support.servers import Server, wait_until

HASTY = {"GAMBLE_CHESS_COMPUTER_PACE": "0"}


def helpers_of(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return [child for child in children if is_running(child) and "app.computer.worker" in child.cmdline()]


def workers_of(server):
    """The computer's workers differ from the other helpers in their last argument, which is the niceness."""
    return [helper for helper in helpers_of(server) if helper.cmdline()[-1] == "10"]


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def least_action(view):
    return "pass" if "pass" in view["legal"] else view["legal"][0]


def pass_until(match, turn):
    """The person does as little as the rules allow, until the given turn has begun."""
    [color] = match.tokens

    def step():
        view = match.view(color)
        if view["turn_number"] < turn and "legal" in view:
            ok(match.attempt(color, least_action(view)))
        return view["turn_number"] >= turn

    wait_until(step)


def answers_to(match, *types):
    return wait_until(lambda: [event for event in match.events() if event["type"] in types])


def losing_move(view):
    """White's king steps into an attack if it can, and otherwise toward Black's. It captures nothing."""
    board, traitor = view["position"]["board"], view["position"]["traitor"]
    state = state_of(board, traitor=(traitor["at"], traitor["owner"], traitor["value"]))
    target = state.board.index("k")

    def safety(move):
        after = apply(state, move)
        king = after.board.index("K")
        return king not in threatened_kings(after), abs(king % 8 - target % 8) + abs(king // 8 - target // 8)

    steps = [move for move in view["legal"] if board.get(move[:2]) == "K" and move[2:] not in board]
    return min([*steps, "pass"], key=safety)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The computer makes no pauses here."""
    running = Server(tmp_path_factory.mktemp("server"), env=HASTY)
    yield running
    running.stop()
    assert "Traceback" not in running.log, running.log


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_plays_a_game_to_its_end(server, level):
    match = server.match(computer=level)
    with match.socket("white") as socket:
        while (view := socket.view)["status"] == "playing":
            if "legal" not in view:
                socket.receive()
            else:
                action = losing_move(view) if view["decision"] == "move" else least_action(view)
                assert socket.act(action)["type"] == "ack"
    assert (view["result"]["winner"], view["result"]["reason"]) == ("black", "king_captured")
    assert ok(match.get(None, "record"))["players"]["black"]["computer"] == level


def test_opens_as_white(server):
    match = server.match(computer=1, color="black")
    pass_until(match, 2)
    assert match.view()["actor"] == "black"


def test_answers_in_the_other_players_turn(server):
    board = {"e1": "K", "e8": "k", "a7": "p", "h5": "n"}
    match = server.match(position(board, white={"hand": [8]}), computer=2)
    match.play("pass pass play:8")
    assert answers_to(match, "withdraw")[0]["by"] == "black"


@pytest.mark.complete
def test_keeps_a_pace_that_a_person_can_follow(start_server):
    server = start_server()
    match = server.match(computer=1, color="black")
    pass_until(match, 2)
    [summary] = ok(server.http.get("/api/games", params={"ids": match.id}))["games"]
    assert summary["updated_at"] - match.view()["created_at"] >= 1500


def test_declines_a_draw_when_it_is_winning(server):
    match = server.match(position({"e1": "K", "e8": "k", "a8": "q", "b8": "r"}), computer=2)
    ok(match.post("white", "draw", answer="offer"))
    assert answers_to(match, "draw_declined", "end")[0]["type"] == "draw_declined"


def test_accepts_a_draw_when_it_is_losing(server):
    match = server.match(position({"e1": "K", "e8": "k", "a1": "Q", "b1": "R"}), computer=2)
    ok(match.post("white", "draw", answer="offer"))
    assert answers_to(match, "draw_declined", "end")[0].get("reason") == "agreement"


def test_accepts_a_rematch_without_entropy_and_opens_it(server):
    match = server.match(computer=1)
    ok(match.post("white", "resign"))
    ok(match.post("white", "rematch", answer="offer", entropy="mine"))
    rematch = Match(server, answers_to(match, "rematch")[0]["id"], {"black": match.tokens["white"]})
    pass_until(rematch, 2)
    assert rematch.view()["fairness"]["entropy"] == {"white": "", "black": "mine"}


def test_carries_on_after_a_restart(start_server, database_url):
    server = start_server(database_url=database_url, env={"GAMBLE_CHESS_COMPUTER_PACE": "5"})
    match = server.match(computer=2, color="black")
    server.kill()
    match = match.on(start_server(database_url=database_url, env=HASTY))
    pass_until(match, 2)
    assert match.view()["actor"] == "black"


def test_another_process_takes_over_and_each_decision_is_made_once(start_server, postgres):
    url = postgres.new_database()
    slow = start_server(database_url=url, env={"GAMBLE_CHESS_COMPUTER_PACE": "5"})
    others = [start_server(database_url=url, env=HASTY) for _ in range(2)]
    match = slow.match(computer=2, color="black").on(others[0])
    slow.kill()
    pass_until(match, 2)
    events = match.events()
    assert sum(event["type"] == "turn" and event["number"] == 2 for event in events) == 1
    assert match.view()["status"] == "playing"


def test_workers_start_when_needed_are_replaced_and_die_with_the_server(start_server):
    settings = {"GAMBLE_CHESS_COMPUTER_WORKERS": "1", "GAMBLE_CHESS_ADMIN_PASSWORD": "a long enough secret"}
    server = start_server(env=HASTY | settings)
    ok(server.http.post("/api/qr", json={"text": "This starts the helper for calculations."}))
    [calculator] = helpers_of(server)
    assert workers_of(server) == []

    # Black needs many turns to reach this king, whatever it rolls.
    walled_in = {"a1": "K", "a2": "P", "b2": "P", "b1": "N", "h8": "k"}
    match = server.match(position(walled_in, traitor=("g7", "black", 1)), computer=2)
    pass_until(match, 5)
    [first] = workers_of(server)
    assert first.nice() > psutil.Process(server.process.pid).nice() or first.nice() == 19
    assert not [name for name in first.environ() if name.startswith("GAMBLE_CHESS_")]

    first.kill()
    pass_until(match, 7)
    [second] = workers_of(server)

    os.kill(server.process.pid, signal.SIGKILL)
    wait_until(lambda: not is_running(second) and not is_running(calculator))


def test_the_engine_is_loaded_while_the_person_thinks_about_their_first_turn(start_server):
    load_engine()
    server = start_server()
    server.match(computer=4, color="white")
    [worker] = wait_until(lambda: workers_of(server))
    wait_until(lambda: any("numba" in each.path for each in worker.memory_maps()))
