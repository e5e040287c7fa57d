"""The marks come from the rules; here they are held against what the captions say."""

import pytest

from app.study.teaching.diagrams import DIAGRAMS


@pytest.mark.parametrize(
    ("name", "captures"),
    [("promotion", ["b8"]), ("traitor_capture", ["d4", "e5"]), ("P", ["e5"]), ("drop", [])],
)
def test_captures(name, captures):
    assert DIAGRAMS[name]["marks"]["capture"] == captures


@pytest.mark.parametrize(
    ("name", "count"), [("P", 1), ("N", 8), ("B", 12), ("R", 14), ("Q", 26), ("K", 8), ("promotion", 1)]
)
def test_number_of_quiet_moves(name, count):
    assert len(DIAGRAMS[name]["marks"]["target"]) == count


def test_a_knight_is_dropped_on_the_empty_squares_of_three_ranks():
    diagram = DIAGRAMS["drop"]
    three_ranks = {file + rank for file in "abcdefgh" for rank in "123"}
    assert set(diagram["marks"]["target"]) == three_ranks - set(diagram["board"])


def test_the_traitor_steps_to_four_points():
    assert [target for _, target in DIAGRAMS["traitor_step"]["arrows"]] == ["Tc4", "Td3", "Td5", "Te4"]
