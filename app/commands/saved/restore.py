"""`gamble-chess restore`: puts a backup in the place of a SQLite database."""

import asyncio
import sqlite3
import tempfile
from pathlib import Path
from typing import Annotated

from typer import Argument

from app import wiring
from app.commands._options import DatabaseUrl
from app.errors import UserError
from app.games.live.timekeeper import system_time
from app.games.service import Games
from app.players.privacy.former_players import Erased, read_erased
from app.settings import load_settings
from app.store.db.backup import copy_database
from app.store.db.backup_folder import BackupFolder
from app.store.db.compaction import compact
from app.store.db.disk import explain
from app.store.db.files import parts_of
from app.store.db.schema import open_database
from app.store.db.sole_server import sole_server

from ._database import named_database, say

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def run(
    backup: Annotated[Path, Argument(parser=Path, metavar="FILE", help="such as one in the folder backups")],
    database_url: DatabaseUrl = None,
) -> None:
    """Stop the server first. What is replaced is kept, and whoever was erased stays erased."""
    url, path = named_database(database_url)
    if path is None:
        raise UserError("this restores SQLite; for PostgreSQL, use pg_restore")
    folder = BackupFolder(path)
    if not backup.is_file():
        raise UserError(f"there is no file {backup}")
    if backup.resolve() == folder.database:
        raise UserError(f"{backup} is the database itself; name a backup")
    try:
        with sole_server(url, advice="stop it first"), _workshop(folder) as workshop:
            say("\n".join(_restore(backup, folder, Path(workshop))))
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"nothing was restored: {explain(error, path, folder.database.parent)}") from None


def _workshop(folder: BackupFolder) -> tempfile.TemporaryDirectory[str]:
    """Makes a private folder on the database's disk, from which a finished file moves in one step."""
    return tempfile.TemporaryDirectory(
        prefix=f"{folder.database.name}.restoring-", dir=folder.database.parent
    )


def _restore(backup: Path, folder: BackupFolder, workshop: Path) -> list[str]:
    """Prepares the whole database aside, so that a failure leaves the present one as it is."""
    draft, database = workshop / "restored.db", folder.database
    draft.touch(0o600)
    try:
        game_count = copy_database(backup, draft)
    except sqlite3.DatabaseError as error:
        if not _is_damage(error):
            raise
        raise UserError(f"{backup} is no whole backup of Gamble Chess: {error}") from None
    open_database(f"sqlite:///{draft}", backup=False).dispose()
    report = [f"Restored {backup} to {database}. Games: {game_count:,}."]
    erased = _erasures_in(database, workshop / "present.db") if database.exists() else None
    if erased:
        report.append(f"Players who were erased again: {_erase_again(draft, erased):,}.")
        kept = folder.add(system_time(), "-before-restore")
    elif database.exists():
        report.append("The replaced database cannot be read, so players whom it erased may be back.")
        kept = folder.new_name(system_time(), "-damaged")
        for part, new_name in zip(parts_of(database), parts_of(kept), strict=True):
            if part.exists():
                part.rename(new_name)
        kept.touch()
    else:
        kept = None
    # Another database's write-ahead log would damage the restored one.
    for leftover in parts_of(database)[1:]:
        leftover.unlink(missing_ok=True)
    draft.replace(database)
    return [*report, *([f"What it replaced is in {kept}"] if kept else [])]


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    """Tells a bad file from a full or failing disk. A failed check of a copy has no code."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGED


def _erasures_in(database: Path, copy: Path) -> Erased | None:
    """Reads the erasures from a copy, which may be upgraded freely. Returns None for a damaged database."""
    try:
        copy_database(database, copy)
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            return None
        raise
    engine = open_database(f"sqlite:///{copy}", backup=False)
    try:
        with engine.connect() as connection:
            return read_erased(connection)
    finally:
        engine.dispose()
        copy.unlink()


def _erase_again(draft: Path, erased: Erased) -> int:
    settings = load_settings({"database_url": f"sqlite:///{draft}"})

    async def erase() -> int:
        async with wiring.opened(settings, Games) as (_, services):
            return await services.eraser.repeat(erased)

    count = asyncio.run(erase())
    engine = open_database(settings.database_url)
    with engine.connect() as connection:
        compact(connection)
    # Closing the last connection moves the write-ahead log into the file.
    engine.dispose()
    if parts_of(draft)[1].exists():
        raise UserError("nothing was restored: the prepared database could not be closed")
    return count
