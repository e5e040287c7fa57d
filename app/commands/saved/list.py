"""`gamble-chess list`: finds saved games."""

import json
import sys
from typing import Annotated, Any

from typer import Option

from app.admin.listing import read_page, row_of
from app.admin.search import place_of
from app.admin.wording import ENGLISH
from app.commands._options import DatabaseUrl, From, Reason, Result, Sort, Status, Text, To
from app.errors import UserError
from app.plain_text import printable

from ._database import saved_games, say, search_of

_LINE = "{:12}  {:16}  {:7}  {:>5}  {:30}  {}"
_BATCH = 500


def run(
    text: Text = "",
    status: Status = None,
    result: Result = None,
    reason: Reason = None,
    since: From = "",
    to: To = "",
    sort: Sort = "",
    limit: Annotated[int, Option(metavar="N")] = 50,
    as_json: Annotated[bool, Option("--json", help="print one JSON object for each game")] = False,
    database_url: DatabaseUrl = None,
) -> None:
    left = limit
    if left < 1:
        raise UserError("--limit must be at least 1")
    with saved_games(database_url) as engine, engine.connect() as connection:
        search, more = search_of(text, status, result, reason, since, to, sort), True
        if not as_json:
            say(_LINE.format("ID", "CREATED (UTC)", "STATUS", "TURNS", "RESULT", "WHITE vs BLACK"))
        while more and left:
            page = read_page(connection, search._replace(limit=min(left, _BATCH)))
            for row in map(row_of, page.games):
                say(json.dumps(row) if as_json else _line(row))
            search, more = search._replace(after=place_of(page.next)), page.next is not None
            left -= len(page.games)
    if more:
        print("There are more; see --limit.", file=sys.stderr)


def _line(row: dict[str, Any]) -> str:
    # The names come last, since no column could be aligned after letters of every width.
    names = " vs ".join(printable(ENGLISH.player(row["players"], color)) for color in ("white", "black"))
    result = ENGLISH.result(row["result"]) if "result" in row else "-"
    return _LINE.format(
        row["id"], ENGLISH.time(row["created_at"]), row["status"], row["turn_number"], result, names
    )
