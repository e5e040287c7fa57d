"""From SQLite to PostgreSQL."""

import random
import sqlite3
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import select

from app.cli import main
from app.store.db.schema import open_database
from app.tables import metadata
from benchmarks.saved_games import add_saved_games
from tests.support.matches import ok
from tests.support.servers import wait_until


def contents(url):
    engine = open_database(url)
    with engine.connect() as connection:
        found = {name: set(connection.execute(select(table))) for name, table in metadata.tables.items()}
    engine.dispose()
    return found


@pytest.fixture
def source(tmp_path):
    engine = open_database(url := f"sqlite:///{tmp_path}/games.db")
    add_saved_games(engine, 30, whole_share=0)
    engine.dispose()
    return url


def test_a_running_game_goes_on_after_the_move(source, postgres, start_server, capsys):
    old, target = start_server(database_url=source), postgres.new_database()
    match = old.match(clock={"days": 3})
    match.play_randomly(random.Random(1), 10)
    chat = {"id": "first", "text": "Zoë's \\N\t\\ 🎲"}
    answer = ok(match.post("white", "chat", **chat))
    with match.socket("white"):
        wait_until(lambda: contents(source)["connections"])
    view, events = match.view("white"), match.events("white")
    assert main(["move", source, target]) == 1
    assert "stop it first" in capsys.readouterr().err
    old.stop()

    assert main(["move", source, target]) == 0
    assert "31 games" in capsys.readouterr().out
    assert contents(target) == contents(source)
    visits = len(contents(target)["connections"])
    assert visits

    match = match.on(start_server(database_url=target))
    assert (match.view("white"), match.events("white")) == (view, events)
    assert ok(match.post("white", "chat", **chat)) == answer
    match.play_randomly(random.Random(2), 10)
    with match.socket("black"), psycopg.connect(target, autocommit=True) as database:
        # A new row gets the next number, and none that was moved.
        numbers = "SELECT count(*), max(id) FROM connections"
        wait_until(lambda: database.execute(numbers).fetchone() == (visits + 1,) * 2)


def test_a_target_with_a_server_or_with_games_is_left_alone(source, postgres, start_server, capsys):
    server = start_server(database_url=(target := postgres.new_database()))
    with psycopg.connect(target, autocommit=True) as database:
        listeners = (
            "SELECT FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name ~ 'listener'"
        )
        wait_until(lambda: database.execute(listeners).rowcount)
        assert main(["move", source, target]) == 1
        assert "a server is using the target" in capsys.readouterr().err
        server.stop()
        wait_until(lambda: not database.execute(listeners).rowcount)
    assert main(["move", source, target]) == 0
    moved = contents(target)
    assert main(["move", source, target]) == 1
    assert "not empty" in capsys.readouterr().err
    assert contents(target) == moved


@pytest.mark.parametrize(
    ("damage", "cause"),
    [("version = 'many'", "the move failed"), ("request = x'00ff'", "differs from its source")],
)
def test_a_move_that_fails_moves_nothing(source, postgres, tmp_path, capsys, damage, cause):
    with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
        database.execute(f"UPDATE entries SET {damage} WHERE seq = 2")
    assert main(["move", source, target := postgres.new_database()]) == 1
    assert cause in capsys.readouterr().err
    assert [name for name, rows in contents(target).items() if rows] == ["installation"]


def test_wrong_addresses_are_refused_and_no_file_is_made(tmp_path, capsys):
    missing, target = f"sqlite:///{tmp_path}/typo.db", "postgresql://chess@127.0.0.1:1/chess"
    assert main(["move", missing, target]) == main(["move", target, missing]) == 1
    assert capsys.readouterr().err.splitlines() == [
        f"gamble-chess: there is no database at {tmp_path}/typo.db",
        "gamble-chess: a move goes from sqlite:///… to postgresql://…",
    ]
    assert not list(tmp_path.iterdir())
