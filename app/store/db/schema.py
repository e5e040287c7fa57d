"""Opens a database and brings its schema up to date, one process at a time."""

import sqlite3
import sys
import time
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, select, text, update
from sqlalchemy.exc import DBAPIError

from app.errors import UserError
from app.store.tables import installation

from .backup_folder import BackupFolder
from .compaction import compact
from .engine import cause_of, connect, is_sqlite, sqlite_path, writing

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the migrations inside the package; a checkout has them beside it.
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent / "migrations"
_MIGRATION_LOCK = 0x67616D626C65


def open_database(database_url: str, *, backup: bool = True) -> Engine:
    """Returns an engine on the current schema. Raises UserError if the database cannot be used.

    A SQLite file gets a `backup` before it is upgraded.
    """
    engine = connect(database_url)
    try:
        upgraded = migrate(engine, backup=backup)
    except (DBAPIError, UserError) as error:
        engine.dispose()
        cause = cause_of(error) if isinstance(error, DBAPIError) else error
        raise UserError(f"cannot open the database: {cause}") from None
    if upgraded and is_sqlite(engine):
        # Release 1.0.0 left old rows in the file's free space, where no erasure would reach them.
        with engine.connect() as connection:
            compact(connection)
    return engine


def migrate(engine: Engine, target: str = "head", *, backup: bool = True) -> bool:
    """Upgrades the schema, and returns whether there was an older one."""
    with writing(engine) as connection:
        if not is_sqlite(connection):
            connection.execute(text("SET LOCAL lock_timeout = 0"))
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
        # A revision's file begins with its name. Alembic is slow to load, so only an upgrade does that.
        *older, newest = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
        is_empty = not inspect(connection).has_table("alembic_version")
        found = None if is_empty else connection.scalar(text("SELECT version_num FROM alembic_version"))
        if found == newest:
            _note_release(connection)
            return False
        if found is not None and found not in older:
            raise UserError(
                f"the later release {connection.scalar(select(installation.c.release))} has upgraded it to"
                f" revision {found}; this release, {version('gamble-chess')}, knows those up to {newest}."
                " Run that release, or restore a copy from before the upgrade"
            )
        if found and backup and (path := sqlite_path(engine.url)):
            _keep_backup(path)
        _upgrade(connection, target)
        if target == "head":
            _note_release(connection)
    return found is not None


def _upgrade(connection: Connection, target: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, target)


def _note_release(connection: Connection) -> None:
    """Records which release has last opened the database, for an older release to name in its refusal."""
    release = version("gamble-chess")
    connection.execute(update(installation).where(installation.c.release != release).values(release=release))


def _keep_backup(path: Path) -> None:
    """Copies the file before an upgrade. The caller holds the lock, so nothing can write meanwhile."""
    folder = BackupFolder(path)
    try:
        backup = folder.add(time.time_ns() // 1_000_000, "-before-upgrade")
    except (OSError, sqlite3.Error) as error:
        raise UserError(
            f"it must be copied to {folder.path} before it is upgraded, which failed: {error}"
        ) from None
    print(f"Upgrading the database. A backup from before is in {backup}", file=sys.stderr, flush=True)
