"""Exports the games of a search as CSV, or the finished ones as JSON lines, a batch at a time."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from app.games.history.exporting import record_lines
from app.games.history.records import iso_time
from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.storage.saving import outcome_of, turns_of
from app.games.views.view import players_of
from app.plain_text import csv_file, csv_lines

from .listing import read_page
from .search import Search, place_of
from .wording import ENGLISH

COLUMNS = (
    *("id", "status", "white", "black", "result", "reason", "note", "turns", "clock"),
    *("created_at", "started_at", "ended_at"),
)


class Batch(NamedTuple):
    text: str
    games: int
    # This search finds the next batch.
    rest: Search | None


class Export(NamedTuple):
    media_type: str
    head: str
    read: Callable[[Connection, Search], Batch]


def _cells(game: Game) -> list[str]:
    players, result = players_of(game), game.result
    return [
        game.id,
        game.status,
        *(ENGLISH.player(players, color) for color in ("white", "black")),
        outcome_of(game) or "",
        *((result.reason, result.note) if result else ("", "")),
        str(turns_of(game)),
        ENGLISH.control(game.clock.control.as_json() if game.clock else None),
        *(
            "" if time is None else iso_time(time)
            for time in (game.created_at, game.started_at, game.ended_at)
        ),
    ]


def _next_games(connection: Connection, search: Search, size: int) -> tuple[list[Game], Search | None]:
    page = read_page(connection, search._replace(limit=size, before=None))
    return page.games, search._replace(after=place_of(page.next)) if page.next else None


def _read_rows(connection: Connection, search: Search) -> Batch:
    games, rest = _next_games(connection, search, 500)
    return Batch(csv_lines(map(_cells, games)), len(games), rest)


def _read_records(connection: Connection, search: Search) -> Batch:
    if search.filter.status not in (None, "over"):
        raise Refusal("invalid_request", "status: only finished games have a record")
    games, rest = _next_games(connection, search._replace(filter=search.filter._replace(status="over")), 50)
    lines = record_lines(connection, games)
    return Batch("".join(lines), len(lines), rest)


EXPORTS = {
    "csv": Export("text/csv; charset=utf-8", csv_file([COLUMNS]), _read_rows),
    "jsonl": Export("application/x-ndjson", "", _read_records),
}
