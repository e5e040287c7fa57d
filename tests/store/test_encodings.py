"""Tests PostgreSQL's encodings, of the database and of the connection."""

import psycopg
import pytest

from app.cli import main
from app.store.db.schema import open_database
from tests.support.matches import ok
from tests.support.players import Player


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_every_command_refuses_a_database_that_is_not_in_utf8(postgres, tmp_path, capsys, encoding):
    url = postgres.url(name := f"in_{encoding.lower()}")
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
    open_database(source := f"sqlite:///{tmp_path}/games.db").dispose()
    commands = ("serve --port 0", "list", "export", "prune", "show someGame")
    for words in (*([*each.split(), "--database-url", url] for each in commands), ["move", source, url]):
        assert main(words) == 1
        (sentence,) = capsys.readouterr().err.splitlines()
        assert f"its encoding is {encoding}, but names need UTF8" in sentence


@pytest.mark.parametrize("source", ["environment", "url", "database"])
def test_no_client_encoding_spoils_a_name(postgres, start_server, source):
    url = postgres.new_database()
    if source == "database":
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"ALTER DATABASE {connection.info.dbname} SET client_encoding = LATIN1")
    server = start_server(
        database_url=url + "?client_encoding=LATIN1" * (source == "url"),
        env={"PGCLIENTENCODING": "SQL_ASCII"} if source == "environment" else {},
    )
    assert ok(Player.create(server, "Łukasz").get("/api/me"))["name"] == "Łukasz"
