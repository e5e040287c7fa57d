"""Several actions or undos in one request count wholly or not at all."""

import secrets

import pytest

from tests.support.diagrams import position
from tests.support.matches import Match, ok, refusal

RICH = position({"e1": "K", "e8": "k"}, white={"money": 12, "hand": [7]})


def send(match, color, actions, **fields):
    body = {"id": secrets.token_hex(4), "version": match.view()["version"], "actions": actions}
    return match.post(color, "actions", **body | fields)


def test_several_actions_leave_the_same_log_record_and_events_as_single_ones(each_server):
    actions = ["e1e2", "buy:P", "pass", "roll"]
    single, together = (Match.start(each_server, position=RICH, clock={"initial": 600}) for _ in range(2))
    for match in (single, together):
        match.script("die:1")
    single.play(" ".join(actions))
    with together.socket("black") as black:
        version = together.view()["version"]
        for _ in range(2):
            assert ok(send(together, "white", actions, id="a", version=version)) == {"version": version + 4}
        black.catch_up()
        assert (black.view, black.events) == (together.view("black"), together.events("black"))
    assert refusal(send(together, "white", actions[:2], id="a", version=version)) == (409, "id_reused")
    told = []
    for match in (single, together):
        events = match.events()
        ok(match.post("white", "resign"))
        steps = [step["actions"] for step in ok(match.get(None, "history"))["steps"]]
        told.append((events, steps, ok(match.get(None, "record"))["actions"], match.view()["version"]))
    assert told[0] == told[1]


@pytest.mark.parametrize(
    ("actions", "index", "reason"),
    [
        (["e1e5"], 0, "cannot_reach"),
        (["pass", "buy:Q", "buy:Q"], 2, "too_expensive"),
        (["pass", "save", "roll", "pass"], 2, "not_last"),
        (["pass", "save", "draw", "nonsense"], 2, "not_last"),
        (["pass", "save", "pass", "pass"], 2, "not_last"),
    ],
)
def test_a_refusal_names_the_action_and_changes_nothing(server, actions, index, reason):
    match = server.match(RICH)
    before = match.view("white"), match.events()
    answer = send(match, "white", actions)
    assert refusal(answer) == (422, "illegal_action")
    assert (answer.json()["error"]["index"], answer.json()["error"]["reason"]) == (index, reason)
    assert (match.view("white"), match.events()) == before


def test_a_request_has_one_action_or_up_to_sixteen(server):
    match = server.match(RICH)
    for fields in ({"actions": []}, {"actions": ["pass"] * 17}, {"actions": None}, {"action": "pass"}):
        assert refusal(send(match, "white", **{"actions": ["pass"]} | fields)) == (422, "invalid_request")
    with match.socket("white") as white:
        assert white.act(None, actions=["pass", "save"])["type"] == "ack"
        assert white.view["decision"] == "gamble"
        assert white.act("pass", actions=["pass"])["error"]["code"] == "invalid_request"


def test_an_undo_takes_back_all_its_steps_or_none(each_server):
    match = each_server.match(position({"e1": "K", "e8": "k", "a1": "r"}, white={"money": 12}))
    start = match.view("white")
    ok(send(match, "white", ["e1f1", "buy:P", "buy:N", "pass"]))
    view = match.view("white")
    assert view["hints"]["steps_to_move"] == 4
    body = {"id": "back", "version": view["version"]}
    assert refusal(match.post("white", "undo", **body, steps=5)) == (409, "cannot_undo")
    assert match.view("white") == view
    with match.socket("white") as white:
        for _ in range(2):
            white.send(type="undo", **body, steps=4)
            assert white.next("ack", "error")["version"] == view["version"] + 4
        assert white.view == start | {"version": view["version"] + 4}
    assert refusal(match.post("white", "undo", **body, steps=3)) == (409, "id_reused")
    events = match.events()
    undone = [
        (event["action"], events[event["first"] - 1]["type"]) for event in events if event["type"] == "undo"
    ]
    assert undone == [("pass", "pass"), ("buy:N", "buy"), ("buy:P", "buy"), ("e1f1", "move")]
