"""`gamble-chess backup`: copies a SQLite database, also while it is being served."""

import sqlite3
from pathlib import Path
from typing import Annotated

from tqdm import tqdm
from typer import Argument

from app.admin.wording import ENGLISH
from app.commands._options import DatabaseUrl
from app.errors import UserError
from app.store.db.backup import copy_database
from app.store.db.disk import explain
from app.store.db.engine import keep_private

from ._database import existing_database, new_file, say


def run(
    target: Annotated[Path, Argument(parser=Path, metavar="FILE", help="a new file")],
    database_url: DatabaseUrl = None,
) -> None:
    """The copy is a whole database: `gamble-chess restore` puts it back.
    It holds the hands and seeds of running games, so only its owner may read it.
    """
    source = existing_database(database_url)[1]
    if source is None:
        raise UserError("this backs up SQLite; for PostgreSQL, use pg_dump")
    with new_file(target) as draft, tqdm(unit="B", unit_scale=True, disable=None) as progress:

        def report(done: int, total: int) -> None:
            progress.total = total
            progress.update(done - progress.n)

        try:
            game_count = copy_database(source, draft, report)
            keep_private(source)
        except sqlite3.Error as error:
            raise UserError(f"cannot back up {source}: {explain(error, source, target.parent)}") from None
    say(f"Backed up {ENGLISH.counted(game_count, 'game')} to {target}.")
