"""What each release stored and exported still opens, whole."""

import json
import random
import shutil
from pathlib import Path

import pytest

from app.cli import main
from tests.releases.keep import answers_of
from tests.support.matches import Match, ok
from tests.support.players import Player
from tests.support.servers import wait_until

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/games.sqlite"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def known_part(now, then):
    """Drops the fields that a later release has added, so that the rest can be compared."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_part(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_part, now, then))
    return now


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "1.0.0"


@pytest.fixture
def server(release, database_url, start_server, tmp_path):
    shutil.copy(release / "games.sqlite", tmp_path / "games.db")
    if database_url.startswith("postgresql"):
        assert main(["move", f"sqlite:///{tmp_path}/games.db", database_url]) == 0
    return start_server(database_url=database_url)


@each_release
def test_its_games_read_the_same_and_play_on(release, server, tmp_path):
    matches = {}
    for name, kept in json.loads((release / "games.json").read_text("utf-8")).items():
        matches[name] = Match(server, kept["id"], kept["tokens"])
        assert known_part(answers_of(matches[name]), kept["answers"]) == kept["answers"]

    player = Player.create(server)
    for name in ("running", "finished"):
        ok(player.post("/api/me/seats", game=matches[name].id, token=matches[name].tokens["white"]))
    assert {row["id"] for row in player.games()} == {matches[name].id for name in ("running", "finished")}

    matches["waiting"].join()
    ok(matches["finished"].post("black", "rematch", answer="accept"))
    matches["computer"].play("pass pass pass")
    wait_until(lambda: matches["computer"].view().get("actor") != "black")
    running = matches["running"]
    ok(running.undo("white"))
    running.play_randomly(random.Random(0), 20)
    running.post("white", "resign")
    (tmp_path / "record.json").write_bytes(running.get(None, "record").content)
    assert main(["verify", str(tmp_path / "record.json")]) == 0


# The first release had no players.
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_its_players_keep_their_ratings_and_their_tournament_goes_on(release, server):
    kept = json.loads((release / "tournament.json").read_text())
    player, organiser = (Player(server, "", kept[name]) for name in ("key", "organiser"))
    for path, then in kept["answers"].items():
        assert known_part(ok(player.get(path)), then) == then
    ok(organiser.post(f"{kept['path']}/resume"))
    wait_until(lambda: len(ok(player.get(kept["path"]))["rounds"]) == 2)


@pytest.mark.parametrize(
    "record",
    [path for release in RELEASES for path in sorted(release.glob("*record.*"))],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_its_records_are_still_proven(record):
    assert main(["verify", str(record)]) == 0
