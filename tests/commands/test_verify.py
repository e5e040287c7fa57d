import json
import subprocess
import sys

import pytest

from app.cli import main
from app.rules.records import write_text
from tests.rules.records.games import random_record, read, won_record


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, *arguments):
        file = tmp_path / "record"
        file.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        status = main(["verify", str(file), *arguments])
        return status, "".join(capsys.readouterr())

    return run


def test_a_proven_game_exits_0_in_both_forms(verify):
    record = won_record()
    status, output = verify(record, "--commitment", record["fairness"]["commitment"].upper())
    assert status == 0 and "(king captured), as the board shows" in output and "the one given" in output
    assert verify(write_text(read(record))) == verify(record)


def test_a_resignation_is_reported_as_stated(verify):
    status, output = verify(random_record(1, turns=4))
    assert status == 0 and "White wins (resignation), as stated" in output
    assert "moves and result are only the file's word" in output


def test_the_first_thing_that_does_not_hold_exits_1(verify):
    record = random_record(1, turns=4)
    assert verify(record, "--commitment", "0" * 64)[0] == 1
    honest, record["actions"][1] = record["actions"][1], "card:10"
    assert verify(record) == (
        1,
        f"FAILED: turn 1, action 2 'card:10': the seed gives {honest} for chance action 1\n",
    )


def test_a_game_without_a_seed_exits_3(verify):
    status, output = verify("1. P@e2 save roll 3\nResult: Black resigns")
    assert status == 3 and "legal but unproven" in output


def test_what_is_no_record_exits_4(verify, tmp_path, capsys):
    assert verify("Shopping list")[0] == 4
    assert main(["verify", str(tmp_path / "missing.json")]) == 4
    assert "No such file" in capsys.readouterr().err


def test_a_malformed_commitment_is_a_wrong_command_line(verify):
    with pytest.raises(SystemExit, match="2"):
        verify(random_record(1, turns=1), "--commitment", "9f2c")


def test_it_reads_standard_input():
    record = json.dumps(random_record(1, turns=4)).encode("utf-16")
    done = subprocess.run([sys.executable, "-m", "app", "verify", "-"], input=record, capture_output=True)
    assert done.returncode == 0 and b"PROVEN" in done.stdout
