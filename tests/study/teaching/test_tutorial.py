import pytest

from app.games.model.refusal import Refusal
from app.study.teaching.tutorial import LESSONS, progress_after
from app.words import WORDS


def endings(actions=()):
    """Yields the last answer of every way through the lessons."""
    progress = progress_after(actions)
    if "lesson" not in progress:
        yield progress
        return
    assert progress["lesson"]["actions"], f"a dead end after {actions}"
    for action in progress["lesson"]["actions"]:
        yield from endings((*actions, action))


def one_way():
    actions = []
    while "lesson" in (progress := progress_after(actions)):
        yield progress
        actions.append(progress["lesson"]["actions"][0])
    yield progress


def events_of(progress):
    return progress["earlier"] + [event for frame in progress["frames"] for event in frame["events"]]


@pytest.mark.complete
def test_every_way_through_teaches_each_kind_of_action_and_wins():
    finishing_blows = set()
    for progress in endings():
        assert progress["frames"][-1]["view"]["result"] == {"winner": "white", "reason": "king_captured"}
        own = [event["type"] for event in events_of(progress) if event.get("by") == "white"]
        assert {
            "drop",
            "move",
            "buy",
            "save",
            "roll",
            "play",
            "flip",
            "draw",
            "discard",
            "traitor_step",
        } <= set(own)
        finishing_blows.add(own[-1])
    assert finishing_blows == {"traitor_capture", "move"}


def test_each_answer_continues_the_one_before():
    events, version = [], 0
    for progress in one_way():
        assert progress["earlier"] == events
        events = events_of(progress)
        for frame in progress["frames"]:
            assert frame["view"]["version"] > version
            version = frame["view"]["version"]
    assert [event["n"] for event in events] == list(range(1, len(events) + 1))


def test_blacks_cards_stay_hidden_as_in_a_real_game():
    answers = list(one_way())
    views = [frame["view"] for progress in answers for frame in progress["frames"]]
    assert not any("hand" in view["position"]["black"] for view in views)
    draws = [(event["by"], "card" in event) for event in events_of(answers[-1]) if event["type"] == "draw"]
    assert draws == [("white", True), ("black", False), ("white", True), ("black", False), ("black", False)]


def test_the_sums_that_the_coach_names_are_those_on_the_table():
    seen = {p["lesson"]["name"]: p["frames"][-1]["view"]["position"] for p in one_way() if "lesson" in p}
    assert seen["save"]["white"]["money"] == 1
    assert seen["buy"]["white"]["money"] == 4
    assert seen["finish_buying"]["white"]["money"] == 1
    assert seen["flip"]["traitor"] == {"at": "d3", "owner": "black", "value": 1}
    assert (seen["play"]["traitor"]["value"], seen["play"]["white"]["money"]) == (2, 0)
    assert seen["drop_knight"]["black"]["money"] == 0


def test_the_traitor_steps_up_to_each_king_and_the_learner_escapes():
    seen = {p["lesson"]["name"]: p["frames"][-1]["view"]["threats"] for p in one_way() if "lesson" in p}
    attacks = {name: threats["captures"] for name, threats in seen.items() if "captures" in threats}
    assert (attacks["escape"], attacks["save_again"]) == (["Txd3"], ["Txe5"])
    assert not {"move", "draw", "flip", "step"} & attacks.keys()


def test_an_illegal_action_gets_the_reason_of_the_rules():
    with pytest.raises(Refusal) as refusal:
        progress_after(["P@e4"])
    assert refusal.value.code == "illegal_action"
    assert refusal.value.details == {"reason": "wrong_drop_rank", "params": {"piece": "P", "ranks": [2]}}


def test_a_legal_action_outside_the_lesson_is_refused():
    with pytest.raises(Refusal, match="the lesson 'save' does not ask for buy:P"):
        progress_after(["P@e2", "buy:P"])


@pytest.mark.parametrize("language", WORDS)
def test_the_lessons_and_their_words_match(language):
    for kind in ("learn.lesson.", "learn.task."):
        worded = {key for key in WORDS[language] if key.startswith(kind)}
        assert worded == {kind + lesson.name for lesson in LESSONS}
