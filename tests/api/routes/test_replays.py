import json
import random

import pytest

from app.rules.records import MAX_RECORD_BYTES, read_record, verify
from tests.rules.records.games import random_record
from tests.support.matches import COLORS, Match, merged, ok, refusal

TYPED = "White: Jörg\n1. P@e2 save draw\n2. P@e7 save draw 3\n3. e2e3 play 7\n"


def views_of(history):
    views = [history["view"]]
    for step in history["steps"]:
        views.append(merged(views[-1], step["patch"]))
    return views


def events_of(history):
    return [event for moment in (history, *history["steps"]) for event in moment["events"]]


def shown(view):
    """Returns what a history has in common with the live view."""
    keys = ("position", "players", "supply", "turn_number", "actor", "decision", "effect", "threats", "you")
    return {key: view.get(key) for key in (*keys, "status", "result")}


def unnumbered(events):
    return [{key: value for key, value in event.items() if key != "n"} for event in events]


def test_looking_back_shows_each_viewer_what_they_saw_then(server):
    match, chooser = Match.start(server), random.Random(1)
    seen = {viewer: [] for viewer in (*COLORS, None)}
    for _ in range(30):
        for viewer, views in seen.items():
            views.append(shown(match.view(viewer)))
        view = match.view(match.view()["actor"])
        # Nobody moves, so that no king is taken.
        match.play("pass" if view["decision"] == "move" else chooser.choice(view["legal"]))
    for viewer, views in seen.items():
        history = ok(match.get(viewer, "history"))
        assert [shown(view) for view in views_of(history)] == [*views, shown(match.view(viewer))]
        assert unnumbered(events_of(history)) == unnumbered(match.events(viewer))


def test_undone_actions_are_left_out(server):
    match = Match.start(server)
    match.play("P@a2")
    ok(match.undo("white"))
    match.play("P@h2 save")
    history = ok(match.get(None, "history"))
    assert [event["type"] for step in history["steps"] for event in step["events"]] == ["drop", "save"]
    assert "a2" not in views_of(history)[1]["position"]["board"]


def test_a_finished_game_shows_both_hands_from_the_start(server):
    match = Match.start(server)
    match.play("P@e2 save draw")
    ok(match.post("black", "resign"))
    actions = ok(match.get(None, "record"))["actions"]
    history = ok(match.get(None, "history"))
    first, *_, last = views_of(history)
    assert [f"card:{first['position'][color]['hand'][0]}" for color in COLORS] == actions[:2]
    assert shown(last) == shown(match.view())
    assert [history["actions"], *(step["actions"] for step in history["steps"])] == [2, 3, 4, 6, 6]


def test_both_downloads_are_the_same_proven_record(each_server):
    match = Match.start(each_server, options={"unlimited_supply": True}, clock={"days": 2}, entropy="Ab")
    assert refusal(match.get("white", "record.txt")) == (409, "game_running")
    match.play_randomly(random.Random(2), 25)
    match.post("white", "resign")
    text, document = match.get(None, "record.txt"), match.get(None, "record")
    assert text.headers["content-disposition"] == f'attachment; filename="gamble-chess-{match.id}.txt"'
    assert read_record(text.content) == read_record(document.content)
    assert verify(read_record(text.content), match.view()["fairness"]["commitment"]).proven
    opened = ok(each_server.http.post("/api/replays", content=text.content))
    assert opened["proven"] and opened["history"] == ok(match.get(None, "history"))


def test_a_cancelled_invitation_has_a_record_and_a_history(server):
    match = Match.invite(server)
    assert ok(match.get(None, "history"))["steps"] == []
    ok(match.post("white", "abort"))
    assert verify(read_record(match.get(None, "record.txt").content)).turns == 0
    assert views_of(ok(match.get(None, "history")))[-1]["result"] == {"reason": "aborted"}


@pytest.mark.parametrize("path", ["history", "record.txt"])
def test_a_wrong_token_or_id_is_refused(server, path):
    match = Match.start(server)
    assert refusal(Match(server, match.id, {"white": "x" * 22}).get("white", path)) == (403, "bad_token")
    assert refusal(Match(server, "nothing", {}).get(None, path)) == (404, "not_found")


def test_a_typed_game_shows_no_card_that_nobody_wrote_down(server):
    opened = ok(server.http.post("/api/replays", content=f"{TYPED}Result: Black resigns".encode("utf-16")))
    last = views_of(opened["history"])[-1]
    hands = [(last["position"][color]["hand"], last["position"][color]["hand_size"]) for color in COLORS]
    assert hands == [([], 1), ([3], 2)] and last["players"] == {"white": {"name": "Jörg"}}
    draws = [event.get("card") for event in events_of(opened["history"]) if event["type"] == "draw"]
    assert draws == [None, None, None, 3]
    assert not opened["proven"] and opened["actions"][:2] == ["card:?", "card:?"]


def test_an_illegal_record_is_refused_or_replayed_in_part(server):
    content = f"{TYPED}4. e7e5\nResult: Black resigns"
    answer = server.http.post("/api/replays", content=content)
    assert refusal(answer) == (422, "invalid_record")
    error = answer.json()["error"]
    assert [error[key] for key in ("line", "turn", "action", "reason")] == [5, 4, "e7e5", "cannot_reach"]
    opened = ok(server.http.post("/api/replays?partial=true", content=content))
    last = views_of(opened["history"])[-1]
    assert opened["fault"] == error and (last["turn_number"], last["status"]) == (4, "playing")


def test_what_is_no_record_or_too_large_is_refused(server):
    for content in (b"", b"\x89PNG\x00\xff", json.dumps({"actions": 1}).encode()):
        assert refusal(server.http.post("/api/replays?partial=true", content=content)) == (
            422,
            "invalid_record",
        )
    assert refusal(server.http.post("/api/replays", content=b" " * (MAX_RECORD_BYTES + 1))) == (
        413,
        "too_large",
    )


def test_large_files_use_up_the_rate_sooner(start_server):
    server = start_server(env={"GAMBLE_CHESS_RATE_LIMITS": "on"})
    answers = [server.http.post("/api/replays", content=b" " * MAX_RECORD_BYTES) for _ in range(7)]
    assert [answer.status_code for answer in answers[:4]] == [422] * 4
    assert refusal(answers[-1]) == (429, "rate_limited") and "retry-after" in answers[-1].headers


def finished(server):
    match = Match.start(server)
    match.play("P@e2 save draw")
    ok(match.post("black", "resign"))
    return match


def upload(server, document):
    return ok(server.http.post("/api/replays?partial=true", json=document))


def test_an_upload_is_compared_with_the_stored_game(each_server):
    true = ok(finished(each_server).get(None, "record"))
    for change, stored, differences in (
        ({}, "same", []),
        ({"actions": [action.upper() for action in true["actions"]]}, "same", []),
        ({"created_at": "then"}, "differs", ["dates"]),
        ({"players": {"white": {"name": "Owl"}, "black": {"name": "Fox"}}}, "differs", ["sides", "players"]),
        ({"result": {"winner": "black", "reason": "resignation"}}, "differs", ["result"]),
        ({"actions": [action.replace("P@e2", "P@a2") for action in true["actions"]]}, "differs", ["actions"]),
        ({"options": {"unlimited_supply": True}}, "differs", ["options"]),
        ({"fairness": {}}, "same", []),
        ({"id": "k3Jd9sQw2LxA"}, None, None),
        ({"id": None}, None, None),
    ):
        answer = upload(each_server, true | change)
        assert (answer.get("stored"), answer.get("differences")) == (stored, differences), change


def test_an_upload_tells_nothing_of_a_running_game(server):
    match = Match.start(server)
    deal = [f"card:{match.view(color)['position'][color]['hand'][0]}" for color in COLORS]
    guess = {"actions": deal, "result": {"reason": "unfinished"}}
    named, unnamed = (upload(server, guess | {"id": game_id}) for game_id in (match.id, "k3Jd9sQw2LxA"))
    assert json.dumps(named).replace(match.id, "k3Jd9sQw2LxA") == json.dumps(unnamed)


def test_a_game_drawn_at_the_limit_ends_in_its_last_turn(server):
    history = upload(server, random_record(1, turns=6, peaceful=True) | {"result": {"reason": "turn_limit"}})[
        "history"
    ]
    assert max(view["turn_number"] for view in views_of(history)) == 6
    assert [event["number"] for event in events_of(history) if event["type"] == "turn"] == [1, 2, 3, 4, 5, 6]
    assert views_of(history)[-1]["result"] == {"reason": "turn_limit"}


def test_a_history_is_charged_once_and_a_record_every_time(start_server):
    match = finished(start_server(env={"GAMBLE_CHESS_RATE_LIMITS": "on"}))
    for _ in range(4):
        match.server.http.post("/api/replays", content=b" " * MAX_RECORD_BYTES)
    assert {match.get(None, "history").status_code for _ in range(100)} == {200}
    assert any(match.get(None, "record").status_code == 429 for _ in range(300))
    assert match.get(None, "history").status_code == 200


def test_a_kept_history_is_not_shown_to_another_viewer_or_after_a_change(server):
    match = Match.start(server)

    def hands(viewer):
        position = views_of(ok(match.get(viewer, "history")))[-1]["position"]
        return [color for color in COLORS if "hand" in position[color]]

    assert [hands(viewer) for viewer in ("white", None, "black")] == [["white"], [], ["black"]]
    ok(match.post("black", "resign"))
    assert hands(None) == ["white", "black"]


def test_a_name_is_cleaned_before_its_length_is_checked(server):
    match = Match.invite(server, name=f"\u202a{'x' * 40}\u202c")
    match.join(name="\u3164\u200b")
    assert match.view()["players"] == {"white": {"name": "x" * 40}, "black": {"name": ""}}
