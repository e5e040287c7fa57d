"""`gamble-chess prune`: deletes old invitations that nobody took."""

import argparse
import time

from app.admin.wording import counted
from app.errors import UserError

from . import Subparsers
from ._saved import add_database_flag, saved_games, say

_BATCH = 100
_MAX_DAYS = 36_500
# SQLite's lock is not a queue: without a pause between batches, a running server would never get it.
_PAUSE_SECONDS = 0.11


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "prune",
        help="delete old invitations that nobody took",
        epilog="A game that has ever had two players is never deleted. The server may run meanwhile.",
    )
    parser.add_argument("--older-than", type=float, default=30, metavar="DAYS", help="default: 30")
    parser.add_argument("--dry-run", action="store_true", help="only count them")
    add_database_flag(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from app.admin.pruning import prune
    from app.admin.queries.invitations import untaken_before
    from app.games.live.timekeeper import system_time
    from app.games.model.clocks import DAY_MS
    from app.store.db.engine import writing
    from app.store.queries.reading import in_chunks

    if not 0 <= arguments.older_than <= _MAX_DAYS:
        raise UserError(f"--older-than takes 0 to {_MAX_DAYS} days")
    with saved_games(arguments) as engine:
        with engine.connect() as connection:
            ids = untaken_before(connection, system_time() - round(arguments.older_than * DAY_MS))
        if arguments.dry_run:
            say(f"Would delete {counted(len(ids), 'invitation')}.")
            return 0
        deleted = 0
        with tqdm(total=len(ids), unit=" invitations", disable=None) as progress:
            for batch in in_chunks(ids, _BATCH):
                with writing(engine) as connection:
                    deleted += prune(connection, batch, system_time())
                progress.update(len(batch))
                time.sleep(_PAUSE_SECONDS)
    say(f"Deleted {counted(deleted, 'invitation')}.")
    return 0
