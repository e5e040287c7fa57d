"""An upgrade drops the analyses that have no mistakes, and they are computed anew on request."""

import json

from sqlalchemy import MetaData, insert

from app.store.db.engine import connect, writing
from app.store.db.schema import migrate
from tests.releases.test_upgrading import KEPT, released_file, rows_of
from tests.study.review.test_analysis import analysis_of
from tests.support.matches import Match, ok, refusal

OLD = {"turns": [{"turn": 0, "actions": 0, "chance": 0.5, "luck": 0, "play": 0}], "turning_points": []}
CURRENT = OLD | {"mistakes": [], "players": {}}


def test_only_the_old_analyses_are_dropped(start_server, database_url, tmp_path):
    old, current = KEPT["finished"]["id"], KEPT["computer"]["id"]
    (sample := tmp_path / "sample").mkdir()
    released = rows_of(released_file(sample))
    released["analyses"] = [
        {"game_id": old, "content": json.dumps(OLD)},
        {"game_id": current, "content": json.dumps(CURRENT)},
    ]
    engine, tables = connect(database_url), MetaData()
    migrate(engine, "0001")
    tables.reflect(engine)
    with writing(engine) as connection:
        for name, rows in released.items():
            if rows and name != "alembic_version":
                connection.execute(insert(tables.tables[name]), rows)
    engine.dispose()

    server = start_server(database_url=database_url)
    assert rows_of(database_url)["analyses"] == released["analyses"][1:]
    match = Match(server, old, {})
    assert refusal(match.get(None, "analysis")) == (404, "not_found")
    assert analysis_of(match).keys() >= CURRENT.keys()
    assert ok(match.get(None, "analysis"))["players"]
