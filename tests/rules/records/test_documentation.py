import re
from pathlib import Path

from app.rules.records.errors import MESSAGES
from tests.rules.records.games import checked

PAGE = (Path(__file__).parents[3] / "docs/players/records.md").read_text("utf-8")


def test_the_typed_example_is_a_whole_game():
    verdict = checked(re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1])
    assert (verdict.turns, verdict.on_the_board, verdict.result.winner) == (9, True, "white")


def test_every_reason_of_the_upload_route_is_listed():
    api = (Path(__file__).parents[3] / "docs/api.md").read_text("utf-8")
    assert {reason for reason in MESSAGES if f"`{reason}`" not in api} == {"other_commitment"}
