"""`gamble-chess backup`: copies a SQLite database, also while it is being served."""

import argparse
from pathlib import Path

from app.admin.wording import counted
from app.errors import UserError

from . import Subparsers
from ._saved import add_database_flag, existing_database, new_file, say


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "backup",
        help="back up a SQLite database, also while the server runs",
        epilog="The copy is a whole database: to restore it, stop the server and serve a copy of it. "
        "It holds the hands and seeds of running games, so only its owner may read it.",
    )
    parser.add_argument("target", type=Path, metavar="FILE", help="a new file")
    add_database_flag(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    import sqlite3

    from tqdm import tqdm

    from app.admin.queries.backup import copy_database

    source = existing_database(arguments)[1]
    if source is None:
        raise UserError("this backs up SQLite; for PostgreSQL, use pg_dump")
    with new_file(arguments.target) as draft, tqdm(unit="B", unit_scale=True, disable=None) as progress:

        def report(done: int, total: int) -> None:
            progress.total = total
            progress.update(done - progress.n)

        try:
            game_count = copy_database(source, draft, report)
        except sqlite3.Error as error:
            raise UserError(f"cannot back up {source}: {error}") from None
    say(f"Backed up {counted(game_count, 'game')} to {arguments.target}.")
    return 0
