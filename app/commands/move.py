"""`gamble-chess move`: takes a SQLite installation to PostgreSQL."""

import argparse
from contextlib import ExitStack

from app.errors import UserError

from . import Subparsers


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "move",
        help="move a SQLite installation to PostgreSQL",
        epilog="Stop the server first. The SQLite file keeps its games; links and seats go on working.",
    )
    parser.add_argument("source", metavar="FROM", help="such as sqlite:///games.db")
    parser.add_argument("target", metavar="TO", help="a database without games: postgresql://user@host/name")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from app.store.db.engine import parse_url, sqlite_path
    from app.store.db.schema import open_database, sole_server
    from app.store.db.transfer import move

    path = sqlite_path(parse_url(arguments.source))
    if path is None or sqlite_path(parse_url(arguments.target)):
        raise UserError("a move goes from sqlite:///… to postgresql://…")
    if not path.is_file():
        raise UserError(f"there is no database at {path}")
    with ExitStack() as stack:
        stack.enter_context(sole_server(arguments.source, advice="stop it first"))
        stack.callback((source := open_database(arguments.source)).dispose)
        stack.callback((target := open_database(arguments.target)).dispose)
        bar = stack.enter_context(tqdm(unit=" rows", unit_scale=True, disable=None, leave=False))

        def show(rows: int, total: int) -> None:
            bar.total = total
            bar.update(rows)

        counts = move(source, target, show)
    print(f"Moved and verified {counts['games']:,} games, {sum(counts.values()):,} rows in all.")
    print("Start the server with the new --database-url.")
    return 0
