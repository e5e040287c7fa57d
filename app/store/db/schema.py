"""Opens a database and brings its schema up to date, one process at a time."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine, select, text, update
from sqlalchemy.exc import DBAPIError

from app.errors import UserError
from app.store.tables import installation

from .backup_folder import BackupFolder
from .compaction import compact
from .engine import cause_of, connect, is_sqlite, parse_url, sqlite_path, writing
from .files import lock_of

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
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        newest, *older = (each.revision for each in ScriptDirectory.from_config(config).walk_revisions())
        found = MigrationContext.configure(connection).get_current_revision()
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
        command.upgrade(config, target)
        if target == "head":
            _note_release(connection)
    return found is not None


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


@contextmanager
def sole_server(database_url: str, advice: str = "several servers need PostgreSQL") -> Iterator[None]:
    """Keeps a second server off a SQLite file, because the two could not tell each other of commits.

    One process may hold the lock twice: `serve` takes it first, and then the application does.
    """
    path = sqlite_path(parse_url(database_url))
    if path is None or not path.parent.is_dir():
        yield
        return
    lock = FileLock(lock_of(path), mode=0o600, thread_local=False, is_singleton=True)
    try:
        # The wait is long enough for a server that is being restarted to finish draining.
        lock.acquire(timeout=3)
    except Timeout:
        raise UserError(f"another server is using {path}; {advice}") from None
    except OSError as error:
        raise UserError(f"cannot write beside the database {path}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
