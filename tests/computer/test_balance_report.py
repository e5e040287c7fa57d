"""The command behind docs/players/balance.md, on a handful of games."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from benchmarks.balance.estimates import differ, mean
from tests.support.servers import ROOT


@pytest.mark.complete
def test_writes_a_page_with_all_its_charts(tmp_path):
    command = [sys.executable, "-m", "benchmarks.balance", "--games=1", "--processes=1", f"--docs={tmp_path}"]
    subprocess.run(command, cwd=ROOT, check=True)
    charts = re.findall(r"\((balance/\w+\.svg)\)", (tmp_path / "balance.md").read_text("utf-8"))
    assert len(charts) == 6
    assert all(ElementTree.parse(tmp_path / chart).getroot().tag.endswith("svg") for chart in charts)


def test_values_of_one_game_do_not_narrow_an_interval():
    assert mean([[0] * 50, [1] * 50]) == pytest.approx(mean([[0], [1]]))


def test_games_are_compared_in_pairs():
    lengths = [[10 * number] for number in range(20)]
    assert differ(lengths, [[length + 1] for [length] in lengths])
    assert not differ(lengths, lengths[::-1])
