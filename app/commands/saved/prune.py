"""`gamble-chess prune` deletes old invitations that nobody took."""

import time
from typing import Annotated

from tqdm import tqdm
from typer import Option

from app.admin.pruning import prune
from app.admin.queries.invitations import untaken_before
from app.admin.wording import ENGLISH
from app.commands._options import DatabaseUrl
from app.errors import UserError
from app.games.live.timekeeper import system_time
from app.games.model.clocks import DAY_MS
from app.store.db.chunks import in_chunks
from app.store.db.engine import writing

from ._database import saved_games, say

_BATCH = 100
_MAX_DAYS = 36_500
# SQLite's lock is not a queue: without a pause between batches, a running server would never get it.
_PAUSE_SECONDS = 0.11


def run(
    older_than: Annotated[float, Option(metavar="DAYS")] = 30,
    dry_run: Annotated[bool, Option("--dry-run", help="only count them")] = False,
    database_url: DatabaseUrl = None,
) -> None:
    """A game that has ever had two players is never deleted. The server may run meanwhile."""
    if not 0 <= older_than <= _MAX_DAYS:
        raise UserError(f"--older-than takes 0 to {_MAX_DAYS} days")
    with saved_games(database_url) as engine:
        with engine.connect() as connection:
            ids = untaken_before(connection, system_time() - round(older_than * DAY_MS))
        if dry_run:
            say(f"Would delete {ENGLISH.counted(len(ids), 'invitation')}.")
            return
        deleted = 0
        with tqdm(total=len(ids), unit=" invitations", disable=None) as progress:
            for batch in in_chunks(ids, _BATCH):
                with writing(engine) as connection:
                    deleted += prune(connection, batch, system_time())
                progress.update(len(batch))
                time.sleep(_PAUSE_SECONDS)
    say(f"Deleted {ENGLISH.counted(deleted, 'invitation')}.")
