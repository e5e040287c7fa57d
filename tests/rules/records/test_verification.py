import json

import pytest

from app.rules import commitment_of
from app.rules.records import RecordError, Result, play_through, write_text
from tests.rules.records.games import checked, random_record, read, seed_of, won_record


def failure(content, commitment=None):
    with pytest.raises(RecordError) as raised:
        checked(content, commitment)
    return raised.value


def test_an_honest_record_is_proven():
    record = won_record()
    verdict = checked(record, record["fairness"]["commitment"])
    assert verdict.proven and verdict.on_the_board
    assert verdict.result == Result("king_captured", record["result"]["winner"])
    assert verdict.rolls == sum(action.startswith("die:") for action in record["actions"])
    assert verdict.draws == sum(action.startswith("card:") for action in record["actions"])


@pytest.mark.parametrize("missing", ["seed", "commitment"])
def test_without_seed_or_commitment_it_is_only_legal(missing):
    record = random_record(1, turns=6)
    del record["fairness"][missing]
    verdict = checked(record)
    assert (verdict.proven, verdict.on_the_board, verdict.turns) == (False, False, 6)


def test_an_aborted_game_needs_no_action_and_no_opponent():
    record = random_record(1) | {"actions": [], "players": {"black": {"name": "Owl"}}}
    record["result"] = {"reason": "aborted"}
    assert checked(record).turns == 0
    assert read(write_text(read(record))) == read(record)


def test_every_changed_roll_and_draw_is_found():
    record = random_record(2, turns=30, peaceful=True)
    chances = [(i, step) for i, step in enumerate(play_through(read(record))) if step.before.actor == 2]
    assert len(chances) > 10
    for number, (index, step) in enumerate(chances):
        actions = list(record["actions"])
        actions[index] = next(other for other in step.before.legal if other != step.action)
        error = failure(record | {"actions": actions})
        assert (error.reason, error.params) == ("wrong_chance", {"expected": step.action, "number": number})
        assert error.place[1:] == (step.before.turn_number, index, actions[index])


def test_another_seed_commitment_or_entropy_is_found():
    record = random_record(3)
    fairness = record["fairness"]
    assert failure(record | {"fairness": fairness | {"seed": seed_of(4)}}).reason == "wrong_seed"
    assert failure(record, commitment_of(seed_of(4))).reason == "other_commitment"
    assert failure(record | {"fairness": fairness | {"entropy": {"white": "x8"}}}).reason == "wrong_chance"
    del fairness["commitment"]
    assert failure(record, commitment_of(seed_of(4))).reason == "wrong_seed"
    assert checked(record, commitment_of(seed_of(3))).proven


def test_an_illegal_action_is_named_with_its_turn_and_reason():
    actions = ["card:7", "card:2", "P@e2", "save", "pass", "P@e7", "buy:Q"]
    assert str(failure({"actions": actions})) == "turn 2, action 7 'buy:Q': that costs 8, and there is only 2"


def test_the_result_must_be_the_boards():
    record = won_record()
    loser = "white" if record["result"]["winner"] == "black" else "black"
    assert failure(record | {"result": {"winner": loser, "reason": "king_captured"}}).reason == "wrong_result"
    assert failure(record | {"result": record["result"] | {"reason": "timeout"}}).reason == "wrong_result"
    assert failure(record | {"actions": record["actions"][:-1]}).reason == "no_capture"
    assert failure(record | {"actions": [*record["actions"], "pass"]}).reason == "game_over"


def test_a_game_cannot_end_between_a_roll_and_its_face():
    record = {"actions": ["card:7", "card:2", "pass", "save", "roll"], "result": {"reason": "agreement"}}
    assert str(failure(record)) == "turn 1, action 5 'roll': the record is cut off after this"


@pytest.mark.parametrize("form", ["json", "text"])
def test_a_file_cut_at_any_byte_never_passes(form):
    record = random_record(5, turns=8)
    whole = json.dumps(record, indent=1) if form == "json" else write_text(read(record)).rstrip()
    first_turn = whole.index(record["actions"][3], whole.index(record["actions"][2]))
    for length in range(len(whole)):
        error = failure(whole[:length])
        if length > first_turn and not whole[:length].endswith("card:1"):
            assert error.reason in ("cut_off", "no_result", "result_lacks_reason"), whole[:length]
            assert error.place.turn and error.place.action
