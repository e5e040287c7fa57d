"""Tests two editions side by side. The second exists only here."""

import pickle
import random

import pytest

from app.rules import Options, Prices
from app.rules.model.options import EDITIONS, Edition
from app.rules.records import read_record, verify
from tests.support.admins import operate
from tests.support.matches import Match, ok, refusal
from tests.support.servers import STAGED

# The second edition has one ruling corrected, other numbers, one rook fewer, and a deck of eighteen.
SECOND_EDITION = Edition(
    Options(edition=2, card_seven_overflows=True, saving=4, prices=Prices(Q=10)),
    {"P": 16, "N": 4, "B": 4, "R": 3, "Q": 2, "K": 2},
    copies_per_card=2,
    cards=range(1, 10),
)


@pytest.mark.complete
def test_each_game_is_played_stored_and_replayed_under_its_own_edition(start_server, monkeypatch, tmp_path):
    monkeypatch.setitem(EDITIONS, 2, SECOND_EDITION)
    url = f"sqlite:///{tmp_path}/editions.db"
    # Python runs this file at its start, and so the server's helper processes know the edition too.
    (tmp_path / "sitecustomize.py").write_text(
        "import pickle\nfrom app.rules.model.options import EDITIONS\n"
        f"EDITIONS[2] = pickle.loads({pickle.dumps(SECOND_EDITION)})"
    )
    server = start_server(database_url=url, command=list(STAGED), env={"PYTHONPATH": str(tmp_path)})
    matches = Match.start(server), Match.start(server, edition=2)
    for match in matches:
        match.play("pass save")
    views = [match.view() for match in matches]
    assert [view["position"]["white"]["money"] for view in views] == [4, 5]
    assert [view["position"]["deck_size"] for view in views] == [38, 16]
    assert [view["supply"]["white"]["R"] for view in views] == [4, 3]
    assert [view["rules"]["prices"]["Q"] for view in views] == [8, 10]
    rng = random.Random(0)
    for match in matches * 4:
        match.play_randomly(rng, 10)

    server.restart()
    for edition, match in enumerate(matches, 1):
        ok(match.post("white", "resign"))
        record = ok(match.get(None, "record"))
        assert (record["rules"], record["options"]) == (edition, {})
        assert verify(read_record(match.get(None, "record.txt").content)).proven
        assert ok(match.get(None, "history"))["view"]["rules"]["edition"] == edition
        assert "The stored state equals the replayed log." in operate(url, "show", match.id)
        under_the_other = server.http.post("/api/replays", json=record | {"rules": 3 - edition})
        assert refusal(under_the_other) == (422, "invalid_record")
        for color in ("white", "black"):
            ok(match.post(color, "rematch", answer="offer"))
        assert Match(server, match.view()["rematch"]["id"], {}).view()["rules"]["edition"] == edition
