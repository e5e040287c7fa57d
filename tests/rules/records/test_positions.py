"""Tests records with house rules and a position, and the position at one of a record's turns."""

import re
from dataclasses import replace
from random import Random

import pytest

from app.rules import Options, from_position, to_position
from app.rules.records import (
    Fairness,
    RecordError,
    UnreadableRecord,
    play_through,
    position_at,
    record_from_json,
    record_to_json,
    verify,
    write_text,
)
from tests.rules.records.games import checked, random_record, read
from tests.support.diagrams import position
from tests.support.rule_sets import random_options

LATE = position(
    white={"hand": [7, 7]},
    black={"hand": [9], "reserve": "N"},
    discards=[1, 2, 3, 4, 5, 6, 8, 10] * 4,
    turn="black",
)
HEAD = "Position: 4k3/8/8/8/8/8/8/4K3 b d4b1 0/0 n - 7,7/9 -\n"


def typed(record):
    """Writes the record as a person would, without a seed and without the drawn cards."""
    return re.sub(r"\bcard:\d+", "card:?", write_text(replace(record, fairness=Fairness())))


@pytest.mark.parametrize(
    ("changes", "format"),
    [
        ({}, 1),
        ({"options": Options(True, True, True)}, 1),
        ({"options": Options(saving=4)}, 2),
        ({"position": LATE}, 2),
    ],
)
def test_only_what_is_new_needs_format_2(changes, format):
    record = record_from_json(random_record(0, turns=2, **changes))
    assert record_to_json(record)["format"] == format
    assert f"Format: {format}\n" in write_text(record)


@pytest.mark.parametrize("seed", range(6))
def test_a_game_from_a_position_is_proven_in_both_forms_and_legal_with_hidden_cards(seed):
    record = record_from_json(
        random_record(seed, turns=20, options=random_options(seed), position=LATE, peaceful=True)
    )
    assert read(record_to_json(record)) == read(write_text(record)) == record
    assert verify(record)[:2] == (True, 19)
    assert not checked(typed(record)).proven


@pytest.mark.parametrize("numbers", ["123", "234", "122"])
def test_blacks_first_turn_may_be_numbered_in_any_usual_way(numbers):
    turns = "{}. N@f6 save\n{}. save play 7\n{}. save\n".format(*numbers)
    assert checked(f"{HEAD}{turns}Result: unfinished").turns == 3


def test_a_position_is_judged_under_house_rules_that_stand_below_it():
    text = HEAD.replace(" n ", " n9 ") + "{}1. save\nResult: unfinished"
    assert checked(text.format("House rules: unlimited supply\n")).turns == 1
    with pytest.raises(UnreadableRecord, match=r"line 1: .* more of the piece N"):
        read(text.format(""))


def test_each_turn_has_its_position():
    record = record_from_json(random_record(3, turns=12, peaceful=True))
    for before, _, _ in play_through(record):
        if before.decision == "move":
            assert position_at(record, before.turn_number, Random(0).sample) == (to_position(before), 0)
    with pytest.raises(RecordError, match="no turn 14"):
        position_at(record, 14, Random(0).sample)


def test_only_cards_that_are_never_shown_are_dealt_and_none_that_is_seen_elsewhere():
    record = read("1. save draw 5\n2. save draw 5\n3. save play 7\n4. save draw 5\n5. save draw 5")
    dealt = [position_at(record, 3, Random(seed).sample) for seed in range(100)]
    assert {(tuple(each["white"]["hand"]), count) for each, count in dealt} == {((5, 7), 1)}
    assert {sum(each["black"]["hand"]) - 5 for each, _ in dealt} == {1, 2, 3, 4, 6, 7, 8, 9, 10}


@pytest.mark.parametrize("seed", range(4))
def test_a_dealt_position_can_be_played_from_through_reshuffles(seed):
    record = read(typed(record_from_json(random_record(seed, turns=20, position=LATE, peaceful=True))))
    for turn in range(2, 21):
        assert from_position(position_at(record, turn, Random(turn).sample)[0]).turn == (turn + 1) % 2
