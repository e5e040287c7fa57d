"""The games of a search as CSV, and the finished ones as JSON lines. Both are read a batch at a time."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from app.games.history.records import iso_time, record_of
from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.storage.saving import outcome_of, turns_of
from app.games.views.view import players_of
from app.rules.records import record_to_json
from app.store.queries.reading import log_of

from .listing import read_page
from .search import Search, place_of
from .wording import ENGLISH, printable

COLUMNS = (
    *("id", "status", "white", "black", "result", "reason", "note", "turns", "clock"),
    *("created_at", "started_at", "ended_at"),
)
# After a semicolon too: in many countries a spreadsheet splits there, quoted or not.
_FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


class Batch(NamedTuple):
    text: str
    games: int
    # The search for the next batch.
    rest: Search | None


class Export(NamedTuple):
    media_type: str
    head: str
    read: Callable[[Connection, Search], Batch]


def spreadsheet_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running users' text as a formula."""
    return _FORMULA_START.sub(r"\1'", printable(text))


def _csv_lines(rows: Iterable[Iterable[str]]) -> str:
    lines = io.StringIO()
    csv.writer(lines).writerows(map(spreadsheet_cell, row) for row in rows)
    return lines.getvalue()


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
    return Batch(_csv_lines(map(_cells, games)), len(games), rest)


def _read_records(connection: Connection, search: Search) -> Batch:
    """A withdrawn invitation or a damaged game has no record here."""
    if search.filter.status not in (None, "over"):
        raise Refusal("invalid_request", "status: only finished games have a record")
    games, rest = _next_games(connection, search._replace(filter=search.filter._replace(status="over")), 50)
    logs = (
        (game, log_of(connection, game.id, game.seq))
        for game in games
        if game.started_at is not None and not game.damaged
    )
    # A game that was deleted a moment ago has no log any more.
    records = [record_to_json(record_of(game, log)) for game, log in logs if log]
    # In ASCII, so that no character of a name can act on a terminal or end a line.
    return Batch(
        "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records), len(records), rest
    )


EXPORTS = {
    # Without the byte order mark, Excel takes the file for the local code page.
    "csv": Export("text/csv; charset=utf-8", "\ufeff" + _csv_lines([COLUMNS]), _read_rows),
    "jsonl": Export("application/x-ndjson", "", _read_records),
}
