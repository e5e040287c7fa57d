"""`gamble-chess list`: finds saved games."""

import argparse
import json
import sys
from typing import Any

from app.admin.wording import player_text, printable, result_text, time_text
from app.errors import UserError

from . import Subparsers
from ._saved import add_search_flags, saved_games, say, search_of

_LINE = "{:12}  {:16}  {:7}  {:>5}  {:30}  {}"
_BATCH = 500


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("list", help="list saved games")
    add_search_flags(parser)
    parser.add_argument("--limit", type=int, default=50, metavar="N", help="default: 50")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from app.admin.listing import read_page, row_of
    from app.admin.search import place_of

    left = arguments.limit
    if left < 1:
        raise UserError("--limit must be at least 1")
    with saved_games(arguments) as engine, engine.connect() as connection:
        search, more = search_of(arguments), True
        if not arguments.json:
            say(_LINE.format("ID", "CREATED (UTC)", "STATUS", "TURNS", "RESULT", "WHITE vs BLACK"))
        while more and left:
            page = read_page(connection, search._replace(limit=min(left, _BATCH)))
            for row in map(row_of, page.games):
                say(json.dumps(row) if arguments.json else _line(row))
            search, more = search._replace(after=place_of(page.next)), page.next is not None
            left -= len(page.games)
    if more:
        print("There are more; see --limit.", file=sys.stderr)
    return 0


def _line(row: dict[str, Any]) -> str:
    # The names come last, since no column could be aligned after letters of every width.
    names = " vs ".join(printable(player_text(row["players"], color)) for color in ("white", "black"))
    result = result_text(row["result"]) if "result" in row else "-"
    return _LINE.format(
        row["id"], time_text(row["created_at"]), row["status"], row["turn_number"], result, names
    )
