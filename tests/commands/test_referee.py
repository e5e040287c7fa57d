"""Tests `gamble-chess referee`, and the documented example of the rules as a library."""

import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.model.notation import ACTIONS
from app.rules.referee import answer
from tests.support.diagrams import BARE_KINGS, position
from tests.support.fuzzing import JSON, examples
from tests.support.servers import ROOT, UNSTAGED


def test_each_line_is_answered_at_once_whatever_came_before():
    with subprocess.Popen(
        [*UNSTAGED, "referee"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT
    ) as referee:

        def ask(line):
            referee.stdin.write(line + b"\n")
            referee.stdin.flush()
            return json.loads(referee.stdout.readline())

        for junk in (b"", b"\xff\xfe{", b"[" * 100_000, b" " * 5_000_000, b'{"rules": true}', b"1" * 5000):
            assert ask(junk)["error"]["code"] == "invalid_request"
        reply = ask(b'\xef\xbb\xbf{"actions": ["card:7", "card:2", "P@e2"]}\r')
    assert (reply["actor"], reply["decision"]) == ("white", "trade")
    assert reply["legal"] == ["buy:P", "flip", "pass", "save"]
    assert referee.returncode == 0


def test_a_finished_game_has_a_winner_and_takes_no_more_actions():
    request = {"position": position({"e7": "K", "e8": "k"}), "actions": ["e7e8"]}
    reply = answer(json.dumps(request))
    assert (reply["winner"], reply["legal"], "actor" in reply) == ("white", [], False)
    error = answer(json.dumps(request | {"actions": ["e7e8", "save"]}))["error"]
    assert (error["code"], error["index"]) == ("illegal_action", 1)


@pytest.mark.parametrize(
    ("given_position", "cause"),
    [
        ({}, "keys"),
        (position({"e1": "K"}), "no king"),
        (position(BARE_KINGS | {"a1": "p"}), "no pawn"),
        (position(BARE_KINGS | {"a3": "NB"}), "one of"),
        (position(white={"reserve": "KK"}), "more of the piece K"),
        (position(white={"money": True}), "money"),
        (position(white={"hand": [1, 2, 3, 4]}), "at most 3"),
        (position(white={"hand": [3]}, discards=[3] * 4), "card 3"),
        (position(discards=[*range(1, 11)] * 4), "deck"),
        (position(traitor=("h8", "white", 1)), "point"),
    ],
)
def test_an_invalid_position_names_its_fault(given_position, cause):
    error = answer(json.dumps({"position": given_position, "actions": ["junk"]}))["error"]
    assert error["code"] == "invalid_position"
    assert cause in error["message"]


@examples(300)
@given(
    st.dictionaries(st.sampled_from(list(position())), JSON, max_size=2),
    st.lists(st.sampled_from(sorted(ACTIONS)) | st.text(max_size=8), max_size=3),
)
def test_any_position_and_notation_get_an_answer(damage, actions):
    reply = answer(json.dumps({"position": position() | damage, "actions": actions}))
    assert "legal" in reply or reply["error"]["code"] in ("invalid_position", "illegal_action")


def test_the_example_in_the_docs_plays_a_game():
    example = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/programmers/rules-library.md").read_text(), re.DOTALL
    )[1]
    assert len([line for line in example.splitlines() if line]) <= 10
    printed = subprocess.run([sys.executable, "-c", example], cwd=ROOT, capture_output=True, text=True).stdout
    assert re.fullmatch(r"(white|black) wins in turn \d+\n", printed)
