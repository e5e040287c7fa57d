"""Tests `gamble-chess balance` on a handful of games, its statistics, and the site's page."""

import json
import re

import pytest

from app.api.pages.balance import STANDARD_REPORT
from app.cli import main
from app.computer.balance.estimates import differ, mean


@pytest.mark.complete
def test_writes_one_page_that_compares_the_rules_with_the_standard(tmp_path):
    page, data = tmp_path / "page.html", tmp_path / "data.json"
    quick = ["--games=2", "--max-turns=8", "--processes=1", "--abstain", f"--output={page}", f"--data={data}"]
    assert (
        main(["balance", "--rule=prices=P19N19B19R19Q19K19", "--rule=saving=1", "--language=de", *quick]) == 0
    )
    report = json.loads(data.read_text())
    standard, dear = report["sets"]
    assert dear["rules"] == "saving=1, prices=P19N19B19R19Q19K19"
    bought = [sum(each["figures"][f"bought.{kind}"][0] for kind in "PNBRQK") for each in (standard, dear)]
    assert bought[0] > 0 == bought[1]
    assert report.keys() == STANDARD_REPORT.keys() and set(report["without"]) == {"save", "roll", "draw"}
    assert standard["figures"].keys() <= STANDARD_REPORT["sets"][0]["figures"].keys()
    html = page.read_text("utf-8")
    assert "Was wird gekauft?" in html and '<tr class="set-1' in html
    assert not re.search(r"href=|src=|@import|<script", html)


def test_what_would_fail_afterwards_is_refused_before_any_game(tmp_path, capsys):
    assert main(["balance", f"--output={tmp_path}/absent/page.html"]) == 1
    with pytest.raises(SystemExit):
        main(["balance", "saving=10"])
    assert "saving must be a whole number from 1 to 9" in capsys.readouterr().err


@pytest.mark.parametrize(("language", "figure"), [("en", "36.7 to 54.3"), ("de", "36,7 bis 54,3")])
def test_the_rules_page_leads_to_the_standard_figures(server, language, figure):
    assert 'href="/balance"' in server.http.get("/rules").text
    assert figure in server.http.get("/balance", params={"language": language}).text


def test_values_of_one_game_do_not_narrow_an_interval():
    assert mean([[0] * 50, [1] * 50]) == pytest.approx(mean([[0], [1]]))


def test_games_are_compared_in_pairs():
    lengths = [[10 * number] for number in range(20)]
    assert differ(lengths, [[length + 1] for [length] in lengths])
    assert not differ(lengths, lengths[::-1])
    assert not differ(lengths[:2], [[1], [11]])
